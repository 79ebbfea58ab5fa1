#include <map>

// Each of these speaks of the item that was read last.
namespace jury {
using Entries = std::vector<std::vector<long long>>;

const bool tokens_are_kept = keeps_tokens = true;
// Whether the present `read` has had a list with a line for each entry.
bool has_lines = false;

bool is_in_line() {
    return !right_input.empty() && right_input.back() != '\n';
}

// Each has `width` numbers, or with 0 is a word.
Entries entries(long long width) {
    Entries all;
    for (auto at = token_numbers.begin(); at != token_numbers.end(); at += all.back().size()) {
        const long long size = width > 0 ? width : (long long)tokens[all.size()].size();
        all.emplace_back(at, at + size);
    }
    return all;
}

// Takes away the vertices that no arc enters, for as long as there are any.
bool is_acyclic(const Entries& arcs) {
    std::map<long long, long long> entering;
    std::multimap<long long, long long> next;
    for (const auto& arc : arcs) {
        entering[arc[0]];
        entering[arc[1]]++;
        next.emplace(arc[0], arc[1]);
    }
    std::vector<long long> gone;
    for (const auto& vertex : entering) {
        if (vertex.second == 0) gone.push_back(vertex.first);
    }
    for (std::size_t i = 0; i < gone.size(); i++) {
        const auto leaving = next.equal_range(gone[i]);
        for (auto arc = leaving.first; arc != leaving.second; ++arc) {
            if (--entering[arc->second] == 0) gone.push_back(arc->second);
        }
    }
    return gone.size() == entering.size();
}

// The vertices are `first` to `last`, and the edges lie within them.
bool is_tree(const Entries& edges, long long first, long long last) {
    if (edges.empty()) return true;
    if (0ULL + last - first != edges.size()) return false;
    std::vector<long long> parents(edges.size() + 1);
    for (std::size_t i = 0; i < parents.size(); i++) parents[i] = i;
    const auto root = [&](long long vertex) {
        while (parents[vertex] != vertex) vertex = parents[vertex] = parents[parents[vertex]];
        return vertex;
    };
    for (const auto& edge : edges) {
        const long long a = root(edge[0] - first), b = root(edge[1] - first);
        if (a == b) return false;
        parents[a] = b;
    }
    return true;
}
}  // namespace jury

void require_column(long long column, long long width, long long first, long long last, const char* rule) {
    for (std::size_t at = column; at < jury::token_numbers.size(); at += width) {
        require(first <= jury::token_numbers[at] && jury::token_numbers[at] <= last, rule);
    }
}

void require_lengths(long long first, long long last, const char* rule) {
    for (const std::string& word : jury::tokens) {
        require(first <= (long long)word.size() && (long long)word.size() <= last, rule);
    }
}

void require_total(long long item, long long most, const char* rule) {
    static std::map<long long, long long> sums;
    const long long number = jury::token_numbers[0], sum = sums[item];
    require(number < 0 || sum <= LLONG_MAX - number, rule);
    sums[item] = number < 0 && sum < LLONG_MIN - number ? LLONG_MIN : sum + number;
    require(sums[item] <= most, rule);
}

void require_tree(long long first, long long last, const char* rule) {
    require(jury::is_tree(jury::entries(2), first, last), rule);
}

void require_promise(const char* name, long long width, const char* rule) {
    const std::string promise = name;
    jury::Entries all = jury::entries(width);
    if (promise == "acyclic") return require(jury::is_acyclic(all), rule);
    if (promise == "distinct") std::sort(all.begin(), all.end());
    if (promise == "decreasing" || promise == "nonincreasing") std::reverse(all.begin(), all.end());
    const bool may_repeat = promise == "nondecreasing" || promise == "nonincreasing";
    for (std::size_t i = 1; i < all.size(); i++) {
        require(all[i - 1] < all[i] || (may_repeat && all[i - 1] == all[i]), rule);
    }
}

// Spells the item: `lines` lines of equal length, or with -1 in the present line.
void end_item(long long lines) {
    std::string& text = jury::right_input;
    jury::has_lines = jury::has_lines || lines >= 0;
    if (lines >= 0 && jury::is_in_line()) text += '\n';
    const std::size_t parts = lines < 0 ? 1 : lines;
    for (std::size_t part = 0, at = 0; part < parts; part++) {
        for (std::size_t i = 0; i < jury::tokens.size() / parts; i++) {
            if (jury::is_in_line()) text += ' ';
            text += jury::tokens[at++];
        }
        if (lines >= 0) text += '\n';
    }
    jury::tokens.clear();
    jury::token_numbers.clear();
}

void end_read() {
    if (!jury::has_lines || jury::is_in_line()) jury::right_input += '\n';
    jury::has_lines = false;
}
