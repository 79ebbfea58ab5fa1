// Brute forces in the style of brute.cpp, for rules that no kernel takes.
//   g++ -O2 -o shapeless shapeless.cpp && ./shapeless NAME N
// Prints the sum of the Grundy values of all states whose given fields are at most N.
// The rules stand in benches/suites/rules.rs.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <string>
#include <vector>

static int seen[1 << 20];
static int stamp = 1;
static inline void mark(int value) { seen[value] = stamp; }
static inline int mex() {
    int value = 0;
    while (seen[value] == stamp) ++value;
    ++stamp;
    return value;
}

template <class Options> long long line(int limit, Options options) {
    std::vector<int> g(limit + 1);
    for (int n = 0; n <= limit; ++n) options(n, g.data()), g[n] = mex();
    return std::accumulate(g.begin(), g.end(), 0LL);
}

static long long popcount(int limit) {
    return line(limit, [](int n, int* g) {
        for (int t = 1; t <= n; ++t) if (__builtin_popcount(n ^ t) % 2 == 0) mark(g[n - t]);
    });
}

static long long remainder(int limit) {
    return line(limit, [](int n, int* g) {
        for (int t = 1; t <= n; ++t) if (n % t < 3) mark(g[n - t]);
    });
}

static long long factors(int limit) {
    std::vector<int> least(limit + 1);
    for (int p = 2; p <= limit; ++p)
        if (!least[p]) for (int m = p; m <= limit; m += p) if (!least[m]) least[m] = p;
    return line(limit, [&](int n, int* g) {
        for (int m = n; m > 1; m /= least[m]) mark(g[n / least[m]]), mark(g[n - least[m] + 1]);
    });
}

static long long halves(int limit) {
    return line(limit, [](int n, int* g) {
        if (n) mark(g[n / 2]), mark(g[n / 3]), mark(g[n - 1]);
    });
}

static long long digit_sum(int limit) {
    return line(limit, [](int n, int* g) {
        int sum = 0, most = 0;
        for (int m = n; m; m /= 10) sum += m % 10, most = std::max(most, m % 10);
        if (n) mark(g[n - sum]), mark(g[n - most]);
    });
}

static long long prime_split(int limit) {
    std::vector<char> prime(2 * limit + 2, 1);
    prime[0] = prime[1] = 0;
    for (size_t p = 2; p < prime.size(); ++p)
        for (size_t m = 2 * p; m < prime.size(); m += p) prime[m] = 0;
    return line(limit, [&](int n, int* g) {
        for (int a = 1; a < n; ++a) if (prime[n + a]) mark(g[a] ^ g[n - a]);
    });
}

static long long trade(int limit) {
    std::vector<std::vector<int>> g(2 * limit + 1, std::vector<int>(2 * limit + 1));
    long long sum = 0;
    for (int total = 0; total <= 2 * limit; ++total)
        for (int a = 0, b = total; b >= 0; ++a, --b) {
            for (int i = 1; 2 * i <= a; ++i) mark(g[a - 2 * i][b + i]);
            for (int i = 1; 2 * i <= b; ++i) mark(g[a + i][b - 2 * i]);
            g[a][b] = mex();
            if (a <= limit && b <= limit) sum += g[a][b];
        }
    return sum;
}

static long long knight(int limit) {
    const int side = limit + 1, steps[4][2] = {{1, 2}, {2, 1}, {0, 3}, {3, 0}};
    std::vector<int> g(1LL * side * side);
    for (int a = 0; a < side; ++a)
        for (int b = 0; b < side; ++b) {
            for (auto [x, y] : steps)
                if (x <= a && y <= b && (a * x + b) % 5) mark(g[(a - x) * side + b - y]);
            g[a * side + b] = mex();
        }
    return std::accumulate(g.begin(), g.end(), 0LL);
}

static long long three(int limit) {
    const int side = limit + 1;
    std::vector<int> g(side * side * side);
    auto at = [&](int a, int b, int c) -> int& { return g[(a * side + b) * side + c]; };
    for (int a = 0; a < side; ++a)
        for (int b = 0; b < side; ++b)
            for (int c = 0; c < side; ++c) {
                for (int t = 1; t <= a; ++t) mark(at(a - t, b, c / 2));
                for (int t = 1; t <= b; ++t) mark(at(a, b - t, std::min(c, t)));
                at(a, b, c) = mex();
            }
    return std::accumulate(g.begin(), g.end(), 0LL);
}

static long long no_repeat(int limit) {
    const int most = 5;
    std::vector<int> g((limit + 1LL) * (most + 1));
    long long sum = 0;
    for (int n = 0; n <= limit; sum += g[n++ * (most + 1)])
        for (int last = 0; last <= most; ++last) {
            for (int t = 1; t <= most && t <= n; ++t) if (t != last) mark(g[(n - t) * (most + 1) + t]);
            g[n * (most + 1) + last] = mex();
        }
    return sum;
}

// Whoever leaves a multiple of 1000 wins, so those heaps and the ones next to them have no value.
static long long goal(int limit) {
    std::vector<int> g(limit + 1, -1);
    long long sum = 0;
    for (int n = 0; n <= limit; ++n) {
        bool hot = n % 1000 == 0;
        for (int t : {1, 3, 4})
            if (t <= n) {
                hot |= (n - t) % 1000 == 0;
                if (g[n - t] >= 0) mark(g[n - t]);
            }
        int value = mex();
        if (!hot) sum += g[n] = value;
    }
    return sum;
}

int main(int argc, char** argv) {
    const std::pair<std::string, long long (*)(int)> games[] = {
        {"popcount", popcount}, {"remainder", remainder}, {"factors", factors},
        {"halves", halves},     {"digit-sum", digit_sum}, {"prime-split", prime_split},
        {"trade", trade},       {"knight", knight},       {"three", three},
        {"no-repeat", no_repeat}, {"goal", goal}};
    for (auto& [name, sum] : games)
        if (argc == 3 && name == argv[1]) return std::printf("%lld\n", sum(std::atoi(argv[2]))) < 0;
    return 2;
}
