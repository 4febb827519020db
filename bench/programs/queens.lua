-- Backtracking: counts the ways to set `size` queens on a board, so that none attacks another.
local size = tonumber(arg[1])

local columns, rising, falling = {}, {}, {}
for i = 1, 2 * size do columns[i], rising[i], falling[i] = false, false, false end

local function count_from(row, n)
    if row > n then return 1 end
    local ways = 0
    for column = 1, n do
        local up, down = row + column, row - column + n
        if not (columns[column] or rising[up] or falling[down]) then
            columns[column], rising[up], falling[down] = true, true, true
            ways = ways + count_from(row + 1, n)
            columns[column], rising[up], falling[down] = false, false, false
        end
    end
    return ways
end

print(count_from(1, size))
