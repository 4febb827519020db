-- Scalar floating point: how many points of a `size` by `size` grid stay in the Mandelbrot set.
local size = tonumber(arg[1])

local function stays(real, imaginary)
    local x, y = 0.0, 0.0
    for _ = 1, 100 do
        local xx, yy = x * x, y * y
        if xx + yy > 4.0 then return false end
        y = 2.0 * x * y + imaginary
        x = xx - yy + real
    end
    return true
end

local spacing = 2.5 / size
local inside = 0
for row = 0, size - 1 do
    local imaginary = row * spacing - 1.25
    for column = 0, size - 1 do
        if stays(column * spacing - 2.0, imaginary) then inside = inside + 1 end
    end
end
print(inside)
