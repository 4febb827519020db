-- Small integer arrays: pancake flips over the first `size` orders of 12 cards, visited by Heap's
-- algorithm. Prints the total of the flips and the most that one order takes.
local size = tonumber(arg[1])

local count = 12

local function count_flips(order, pile)
    for i = 1, count do pile[i] = order[i] end
    local flips, high = 0, pile[1]
    while high ~= 1 do
        local low = 1
        repeat
            pile[low], pile[high] = pile[high], pile[low]
            low = low + 1
            high = high - 1
        until low >= high
        flips = flips + 1
        high = pile[1]
    end
    return flips
end

local order, swaps, pile = {}, {}, {}
for i = 1, count do order[i], swaps[i] = i, 1 end
local total, most, level, visited = 0, 0, 2, 0
while visited < size and level <= count do
    local done = swaps[level]
    if done < level then
        local other = level % 2 == 1 and 1 or done
        order[other], order[level] = order[level], order[other]
        swaps[level] = done + 1
        level = 2
        visited = visited + 1
        local flips = count_flips(order, pile)
        total = total + flips
        if flips > most then most = flips end
    else
        swaps[level] = 1
        level = level + 1
    end
end
print(string.format("%d %d", total, most))
