// Counts the turns of a technique's loops. The linker writes `engine_loop_budget`, calls `engine_loop_ends`
// at the top of each loop, and starts the count again for each hook.

var<private> engine_loop_turns: u32;
// The number of the loop that spent the budget, from 1.
var<private> engine_loop_culprit: u32;

// `since` is the count when this run of the loop began.
fn engine_loop_ends(number: u32, since: u32, limit: u32) -> bool {
    engine_loop_turns++;
    let is_spent = engine_loop_turns > engine_loop_budget;
    // Loops end from the innermost out, and an honest inner one has only just begun.
    if is_spent && engine_loop_culprit == 0u && 2u * since < engine_loop_budget {
        engine_loop_culprit = number;
    }
    return is_spent || engine_loop_turns - since > limit;
}
