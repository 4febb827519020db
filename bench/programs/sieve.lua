-- Strided stores: the sieve of Eratosthenes, `size` times, each to a limit a little past 100,000.
local size = tonumber(arg[1])

-- Lua cannot allocate a table at its final size, so the passes share one.
local function count_primes(composite, limit)
    for i = 1, limit do composite[i] = false end
    for i = 2, math.floor(math.sqrt(limit)) do
        if not composite[i] then
            for multiple = i * i, limit, i do composite[multiple] = true end
        end
    end
    local count = 0
    for i = 2, limit do
        if not composite[i] then count = count + 1 end
    end
    return count
end

local composite, total = {}, 0
for pass = 0, size - 1 do total = total + count_primes(composite, 100000 + pass) end
print(total)
