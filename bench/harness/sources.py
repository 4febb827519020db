"""Generates large scripts, for timing the compiler."""

from string import Template

# The same unit of a program in both languages, line for line. Each unit calls the one before it.
SASL_UNIT = Template("""\
// Pricing and motion rules for zone $n.
double rate_$n = $n.25;

double price_$n(int quantity, double cost) {
    double total = quantity * cost + rate_$n;
    if (quantity > $limit && cost < 99.5) {
        total = total * 0.9;
    } else if (quantity == 0) {
        return 0;
    }
    return max(total, price_$previous(quantity - 1, cost));
}

double travel_$n(double[] speeds, double dt) {
    double position = 0;
    for (int i = 0; i < len(speeds); ++i) {
        double speed = speeds[i] - 9.81 * dt; // gravity
        position += speed * dt + sqrt(abs(speed)) / $limit;
    }
    while (position > 1000) {
        position = position / 2 - price_$n($limit, dt);
    }
    return position;
}

string describe_$n(string name, int count) {
    int spare = (count * 31 + $n) % $limit;
    if (spare != 0) {
        return name + " has " + str(spare) + " spare in zone $n";
    }
    return "none";
}

""")

LUA_UNIT = Template("""\
-- Pricing and motion rules for zone $n.
rate_$n = $n.25

function price_$n(quantity, cost)
    local total = quantity * cost + rate_$n
    if quantity > $limit and cost < 99.5 then
        total = total * 0.9
    elseif quantity == 0 then
        return 0
    end
    return math.max(total, price_$previous(quantity - 1, cost))
end

function travel_$n(speeds, dt)
    local position = 0
    for i = 1, #speeds do
        local speed = speeds[i] - 9.81 * dt -- gravity
        position = position + speed * dt + math.sqrt(math.abs(speed)) / $limit
    end
    while position > 1000 do
        position = position / 2 - price_$n($limit, dt)
    end
    return position
end

function describe_$n(name, count)
    local spare = (count * 31 + $n) % $limit
    if spare ~= 0 then
        return name .. " has " .. spare .. " spare in zone $n"
    end
    return "none"
end

""")


def program(unit: Template, lines: int) -> str:
    """Whole units, and then blank lines to make the count exact."""
    units, rest = divmod(lines, unit.template.count("\n"))
    return "".join(unit.substitute(n=n, previous=max(n - 1, 0), limit=n % 90 + 10)
                   for n in range(units)) + "\n" * rest


def many_lines(count: int) -> str:
    return program(SASL_UNIT, count)


def many_functions(count: int) -> str:
    return "int f0(int x) { return x; }\n" + "".join(
        f"int f{n}(int x) {{ return x > {n} ? f{n - 1}(x - 1) : x; }}\n" for n in range(1, count))


def variables(count: int) -> str:
    """Each depends on earlier ones, near and far, so that none folds or dies at once."""
    return "".join(f"int v{n} = v{n - 1} * 3 + v{n // 2};\n" for n in range(1, count))


def many_globals(count: int) -> str:
    return f"extern int v0 = 1;\n{variables(count)}int last() {{ return v{count - 1}; }}\n"


def many_locals(count: int) -> str:
    return f"int last(int v0) {{\n{variables(count)}return v{count - 1};\n}}\n"


def many_cases(count: int) -> str:
    cases = "".join(f"case {n * 3}: x += {n}; break;\n" for n in range(count))
    return f"int pick(int x) {{\nswitch (x) {{\n{cases}}}\nreturn x;\n}}\n"


def much_data(count: int) -> str:
    items = "".join(f"{n * 7919 % 100_003}.5,\n" for n in range(count))
    return f"double[] data = {{\n{items}}};\nlen(data)\n"
