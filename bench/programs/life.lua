-- A stencil: `size` generations of the game of life, on a square of 200 cells a side with dead
-- edges. Prints the sum of the populations.
local size = tonumber(arg[1])

local side = 200

local function make_grid()
    local grid = {}
    for y = 1, side + 2 do
        local row = {}
        for x = 1, side + 2 do row[x] = 0 end
        grid[y] = row
    end
    return grid
end

local function advance(grid, next)
    local population = 0
    for y = 2, side + 1 do
        local above, row, below, result = grid[y - 1], grid[y], grid[y + 1], next[y]
        for x = 2, side + 1 do
            local around = above[x - 1] + above[x] + above[x + 1] + row[x - 1] + row[x + 1]
                + below[x - 1] + below[x] + below[x + 1]
            local alive = around == 3 and 1 or around == 2 and row[x] or 0
            result[x] = alive
            population = population + alive
        end
    end
    return population
end

local grid, next, random = make_grid(), make_grid(), 1
for y = 2, side + 1 do
    for x = 2, side + 1 do
        random = random * 48271 % 2147483647
        grid[y][x] = random % 3 == 0 and 1 or 0
    end
end
local total = 0
for _ = 1, size do
    total = total + advance(grid, next)
    grid, next = next, grid
end
print(total)
