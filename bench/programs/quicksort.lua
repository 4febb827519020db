-- Unpredictable branches: quicksort of `size` pseudo-random integers. Prints a hash of the result.
local size = tonumber(arg[1])

local function quicksort(items, low, high)
    while low < high do
        local pivot = items[low]
        local i, j = low, high
        while i <= j do
            while items[i] < pivot do i = i + 1 end
            while items[j] > pivot do j = j - 1 end
            if i <= j then
                items[i], items[j] = items[j], items[i]
                i = i + 1
                j = j - 1
            end
        end
        quicksort(items, low, j)
        low = i
    end
end

local items, random = {}, 1
for i = 1, size do
    random = random * 48271 % 2147483647
    items[i] = random
end
quicksort(items, 1, size)
local hash = 0
for i = 1, size do hash = (hash * 31 + items[i]) % 1000000007 end
print(hash)
