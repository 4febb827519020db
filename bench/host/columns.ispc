// The heavy kernels of columns.cpp, statement for statement.

static inline float escape_time(float a, float b) {
    float x = a, y = b;
    int turn = 0;
    for (; turn < 256; ++turn) {
        if (x * x + y * y > 4) break;
        float next = x * x - y * y + a;
        y = 2 * x * y + b;
        x = next;
    }
    return turn;
}

static inline float normal_below(float x) {
    float k = 1 / (1 + 0.2316419f * abs(x));
    float series = k * (0.31938153f + k * (-0.356563782f + k * (1.781477937f
                   + k * (-1.821255978f + k * 1.330274429f))));
    float tail = 0.39894228f * exp(-0.5f * x * x) * series;
    return x > 0 ? 1 - tail : tail;
}

static inline float call_price(float spot, float years) {
    const uniform float strike = 100, rate = 0.02f, volatility = 0.3f;
    float spread = volatility * sqrt(years);
    float d = (log(spot / strike) + (rate + 0.5f * volatility * volatility) * years) / spread;
    return spot * normal_below(d) - strike * exp(-rate * years) * normal_below(d - spread);
}

export void mandelbrot(uniform float output[], const uniform float a[], const uniform float b[],
                       uniform int rows) {
    foreach (row = 0 ... rows) output[row] = escape_time(a[row], b[row]);
}

export void black_scholes(uniform float output[], const uniform float a[], const uniform float b[],
                          uniform int rows) {
    foreach (row = 0 ... rows) output[row] = call_price(a[row], b[row]);
}
