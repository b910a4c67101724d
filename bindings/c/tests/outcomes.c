/* Results and claims. */
#include "check.h"

enum { WHITE = 1u << 0, BLACK = 1u << 1 };

static btz_outcome judged(btz_position *position) {
    btz_outcome outcome;
    OK(btz_judge(position, &outcome));
    return outcome;
}

static void claim_and_mate(void) {
    btz_position *position = set_up(built_in("chess"), NULL);
    btz_outcome open = judged(position);
    CHECK(!open.is_over && !open.can_claim && !open.winners && !open.insufficient);

    play(position, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8");
    btz_outcome claim = judged(position);
    CHECK(!claim.is_over && claim.can_claim && !claim.winners);

    size_t count;
    play(position, "f3 e5 g4 Qh4");
    btz_outcome mate = judged(position);
    OK(btz_legal_moves(position, NULL, 0, &count));
    CHECK(mate.is_over && !mate.can_claim && mate.winners == BLACK && count == 0);

    SAME(open.reason, "");
    SAME(claim.reason, "repetition");
    SAME(mate.reason, "checkmate");
    btz_position_free(position);
}

static void stalemate(const char *game, uint32_t winners) {
    btz_position *position = set_up(built_in(game), "7k/5K2/6P1/6R1/8/8/8/8 w");
    play(position, "Ra5");
    btz_outcome outcome = judged(position);
    CHECK(outcome.is_over && outcome.winners == winners);
    SAME(outcome.reason, "stalemate");
    btz_position_free(position);
}

static void too_little(void) {
    btz_position *position = set_up(built_in("chess"), "4k3/8/8/8/8/8/8/R3K3 w");
    CHECK(judged(position).insufficient == BLACK);
    btz_position_free(position);
}

void test_outcomes(void) {
    claim_and_mate();
    stalemate("chess", 0);
    stalemate("shatranj", WHITE);
    too_little();
}
