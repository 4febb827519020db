-- Nested lists: the product of two `size` by `size` matrices, a row at a time. Prints the sum of
-- its entries.
local size = tonumber(arg[1])

local function make_matrix(n, period)
    local rows = {}
    for i = 0, n - 1 do
        local row = {}
        for j = 0, n - 1 do row[j + 1] = (i + 2 * j) % period * 0.25 end
        rows[i + 1] = row
    end
    return rows
end

local function multiply(left, right, n)
    local product = {}
    for i = 1, n do
        local row, factors = {}, left[i]
        for j = 1, n do row[j] = 0.0 end
        for k = 1, n do
            local factor, other = factors[k], right[k]
            for j = 1, n do row[j] = row[j] + factor * other[j] end
        end
        product[i] = row
    end
    return product
end

local product = multiply(make_matrix(size, 7), make_matrix(size, 11), size)
local sum = 0.0
for i = 1, size do
    local row = product[i]
    for j = 1, size do sum = sum + row[j] end
end
print(string.format("%.4f", sum))
