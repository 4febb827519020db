-- A small function in a hot loop: the spectral norm of a `size` by `size` matrix that is given by
-- a formula, by power iteration.
local size = tonumber(arg[1])

local function entry(i, j)
    local diagonal = i + j - 2
    return 1 / (diagonal * (diagonal + 1) * 0.5 + i)
end

local function multiply(source, target, n)
    for i = 1, n do
        local sum = 0.0
        for j = 1, n do sum = sum + entry(i, j) * source[j] end
        target[i] = sum
    end
end

local function multiply_transposed(source, target, n)
    for i = 1, n do
        local sum = 0.0
        for j = 1, n do sum = sum + entry(j, i) * source[j] end
        target[i] = sum
    end
end

local u, v, between = {}, {}, {}
for i = 1, size do u[i] = 1.0 end
for _ = 1, 10 do
    multiply(u, between, size)
    multiply_transposed(between, v, size)
    multiply(v, between, size)
    multiply_transposed(between, u, size)
end
local uv, vv = 0.0, 0.0
for i = 1, size do
    uv = uv + u[i] * v[i]
    vv = vv + v[i] * v[i]
end
print(string.format("%.9f", math.sqrt(uv / vv)))
