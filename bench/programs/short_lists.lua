-- Allocation: `size` times, list a number's digits, list the odd ones among them, and drop both.
local size = tonumber(arg[1])

-- LuaJIT cannot parse `//`, and Lua 5.4 is much slower without it.
local digits_of = load(([[
    local floor = math.floor
    return function(number)
        local digits, count = {}, 0
        while number > 0 do
            count = count + 1
            digits[count] = number %% 10
            number = %s
        end
        return digits
    end
]]):format(jit and "floor(number / 10)" or "number // 10"))()

local function odd_ones(items)
    local odd, count = {}, 0
    for i = 1, #items do
        local item = items[i]
        if item % 2 == 1 then
            count = count + 1
            odd[count] = item
        end
    end
    return odd
end

local total = 0
for number = 1, size do
    local odd = odd_ones(digits_of(number))
    for i = 1, #odd do total = total + odd[i] end
end
print(total)
