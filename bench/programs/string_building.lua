-- Strings: `size` pages of 1,000 lines such as "pear=1234;". Prints their total length and a hash
-- of every 64th byte.
local size = tonumber(arg[1])
local byte, concat = string.byte, table.concat

local names = {"apple", "pear", "cherry", "fig"}

local function make_page(first)
    local lines, count = {}, 0
    for i = first, first + 999 do
        count = count + 1
        lines[count] = names[i % 4 + 1] .. "=" .. i .. ";\n"
    end
    return concat(lines)
end

local total, hash = 0, 0
for number = 0, size - 1 do
    local page = make_page(number * 37)
    total = total + #page
    for i = 1, #page, 64 do hash = (hash * 31 + byte(page, i)) % 1000003 end
end
print(string.format("%d %d", total, hash))
