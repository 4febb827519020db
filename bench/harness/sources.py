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


def long_straight_line(count: int) -> str:
    lines = "".join(f"items[(x + {n}) & 63] += items[x & 63] / (x | {n + 1}); "
                    f"x += items[{n % 64}];\n" for n in range(count))
    return f"int churn(int[] items, int x) {{\n{lines}return x;\n}}\n"


def many_loops(count: int) -> str:
    loops = "".join(f"for (int i = 0; i < n; ++i) items[i] += i * {n};\n" for n in range(count))
    return f"void sweep(int[] items, int n) {{\n{loops}}}\n"


def deep_nesting(count: int) -> str:
    loops = "".join(f"for (int i{n} = 0; i{n} < n; ++i{n}) {{ items[i{n}] += {n};\n"
                    for n in range(count))
    return f"void sweep(int[] items, int n) {{\n{loops}{'}' * count}\n}}\n"


def long_condition(count: int) -> str:
    terms = " &&\n".join(f"items[{n}] > x + {n}" for n in range(count))
    return f"bool ascends(int[] items, int x) {{\nreturn {terms};\n}}\n"


def large_copies(count: int) -> str:
    return (f"struct Block {{ int cells[{count}]; float3 where; }};\n"
            "Block bumped(Block block, int at) {\n"
            "Block other = block; Block blank; other.cells[at] += 1; other.cells[0] = 2;\n"
            "if (at > 5) other = blank;\nreturn other;\n}\n")


def many_calls(count: int) -> str:
    calls = "".join(f'x = helper(items, x + {n}); text += str(x) + ",";\n' for n in range(count))
    return ("int helper(int[] items, int x) {\n"
            "for (int i = 0; i < len(items); ++i) x += items[i] * x;\nreturn x;\n}\n"
            f"string chatter(int[] items, int x) {{\nstring text;\n{calls}return text;\n}}\n")
