// Nhat soi (PTIT): Nim on heaps of 3, 4 and 5, where whoever takes the last stone loses.
// Input: who starts, then that move as a heap number and an amount. Output: the winner.
//
// The player to move wins when the xor of the heaps is not 0. But when no heap exceeds 1,
// that player wins on an even number of stones, where the xor is 0.

#include <iostream>
#include <string>

bool mover_wins(int a, int b, int c) {
    bool all_ones = (a | b | c) <= 1;
    return ((a ^ b ^ c) == 0) == all_ones;
}

int main() {
    std::string opener;
    int heaps[] = {3, 4, 5}, heap, amount;
    if (!(std::cin >> opener >> heap >> amount)) return 1;
    heaps[heap - 1] -= amount;
    std::string other = opener == "Daisy" ? "Louis" : "Daisy";
    std::cout << (mover_wins(heaps[0], heaps[1], heaps[2]) ? other : opener) << '\n';
}
