// Nhat soi (PTIT): Nim on heaps of 3, 4 and 5, where whoever takes the last stone loses.
// Input: who starts, then that move as a heap number and an amount. Output: the winner.
//
// The player to move wins when the xor of the heaps is not 0. But when no heap exceeds 1,
// that player wins on an even number of stones, where the xor is 0.

use std::io::{self, Read};

fn mover_wins(a: u32, b: u32, c: u32) -> bool {
    let all_ones = (a | b | c) <= 1;
    ((a ^ b ^ c) == 0) == all_ones
}

fn main() {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).unwrap();
    let words: Vec<&str> = input.split_whitespace().collect();
    let opener = words[0];
    let heap: usize = words[1].parse().unwrap();
    let amount: u32 = words[2].parse().unwrap();

    let mut heaps = [3, 4, 5];
    heaps[heap - 1] -= amount;
    let other = if opener == "Daisy" { "Louis" } else { "Daisy" };
    println!("{}", if mover_wins(heaps[0], heaps[1], heaps[2]) { other } else { opener });
}
