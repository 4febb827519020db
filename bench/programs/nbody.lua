-- Floating point on structs: a star and four planets, for `size` steps. Prints the energy before
-- and after.
local size = tonumber(arg[1])
local sqrt = math.sqrt

local count = 5

local function place()
    local bodies = {{x = 0.0, y = 0.0, z = 0.0, vx = 0.0, vy = 0.0, vz = 0.0, mass = 1.0}}
    for i = 1, count - 1 do
        local radius = i * i
        local speed = 1 / sqrt(radius)
        bodies[i + 1] = {
            x = 0.6 * radius, y = 0.8 * radius, z = 0.01 * i,
            vx = -0.8 * speed, vy = 0.6 * speed, vz = 0.02 * speed,
            mass = 0.0001 * i,
        }
    end
    return bodies
end

local function advance(bodies, dt)
    for i = 1, count do
        local body = bodies[i]
        local x, y, z, mass = body.x, body.y, body.z, body.mass
        local vx, vy, vz = body.vx, body.vy, body.vz
        for j = i + 1, count do
            local other = bodies[j]
            local dx, dy, dz = x - other.x, y - other.y, z - other.z
            local squared = dx * dx + dy * dy + dz * dz
            local pull = dt / (squared * sqrt(squared))
            local towards, back = other.mass * pull, mass * pull
            vx, vy, vz = vx - dx * towards, vy - dy * towards, vz - dz * towards
            other.vx = other.vx + dx * back
            other.vy = other.vy + dy * back
            other.vz = other.vz + dz * back
        end
        body.vx = vx
        body.vy = vy
        body.vz = vz
        body.x = x + vx * dt
        body.y = y + vy * dt
        body.z = z + vz * dt
    end
end

local function energy(bodies)
    local total = 0.0
    for i = 1, count do
        local body = bodies[i]
        local vx, vy, vz = body.vx, body.vy, body.vz
        total = total + 0.5 * body.mass * (vx * vx + vy * vy + vz * vz)
        for j = i + 1, count do
            local other = bodies[j]
            local dx, dy, dz = body.x - other.x, body.y - other.y, body.z - other.z
            total = total - body.mass * other.mass / sqrt(dx * dx + dy * dy + dz * dz)
        end
    end
    return total
end

local bodies = place()
print(string.format("%.12f", energy(bodies)))
for _ = 1, size do advance(bodies, 0.01) end
print(string.format("%.12f", energy(bodies)))
