-- Long arithmetic: the factorial of `size`, in limbs of seven digits. Prints the number of limbs
-- and the sum of the digits.
local size = tonumber(arg[1])

-- LuaJIT has no `//`, and dividing what is left is quicker than a call of `floor`.
local function multiply(limbs, factor)
    local carry, count = 0, #limbs
    for i = 1, count do
        local product = limbs[i] * factor + carry
        local limb = product % 10000000
        limbs[i] = limb
        carry = (product - limb) / 10000000
    end
    if carry > 0 then limbs[count + 1] = carry end
end

local limbs = {1}
for factor = 2, size do multiply(limbs, factor) end
local sum = 0
for i = 1, #limbs do
    local limb = limbs[i]
    while limb > 0 do
        local digit = limb % 10
        sum = sum + digit
        limb = (limb - digit) / 10
    end
end
print(string.format("%d %d", #limbs, sum))
