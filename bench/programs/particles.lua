-- Vectors in structs: 1,000 particles fall and bounce for `size` steps. Every value is a small
-- multiple of 1/512, so that doubles here and floats in SASL and C give the same result.
local size = tonumber(arg[1])

local function advance(particle, gx, gy, gz, dt)
    local vx, vy, vz = particle.vx + gx * dt, particle.vy + gy * dt, particle.vz + gz * dt
    local y = particle.y + vy * dt
    particle.x = particle.x + vx * dt
    particle.z = particle.z + vz * dt
    if y < 0 then
        y, vx, vy, vz = -y, -vx, -vy, -vz
        particle.bounces = particle.bounces + 1
    end
    particle.y = y
    particle.vx = vx
    particle.vy = vy
    particle.vz = vz
end

local particles = {}
for i = 0, 999 do
    particles[i + 1] = {
        x = i % 17, y = 1 + i % 23, z = i % 29,
        vx = i % 5 - 2, vy = i % 7, vz = i % 3 - 1,
        bounces = 0,
    }
end
local count = #particles
for _ = 1, size do
    for i = 1, count do advance(particles[i], 0.0, -8.0, 0.0, 1 / 64) end
end
local sum, bounces = 0.0, 0
for i = 1, count do
    local particle = particles[i]
    sum = sum + (particle.x + particle.y + particle.z)
    bounces = bounces + particle.bounces
end
print(string.format("%.9f %d", sum, bounces))
