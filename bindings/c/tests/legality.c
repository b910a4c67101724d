/* A position remembers its lists, to check moves quickly. Whatever has been listed, played, taken
 * back or cloned, it must play just the moves that a fresh clone lists. */
#include "check.h"

enum { STEPS = 1500 };

static uint64_t seed = 0x9e3779b97f4a7c15u;

static uint64_t roll(void) {
    seed ^= seed << 13;
    seed ^= seed >> 7;
    return seed ^= seed << 17;
}

static void try_move(btz_position *position, btz_move move, int *plies) {
    btz_position *fresh;
    btz_move legal[ROOM];
    size_t count;
    bool is_legal = false;
    OK(btz_position_clone(position, &fresh));
    OK(btz_legal_moves(fresh, legal, ROOM, &count));
    for (size_t index = 0; index < count; index++) is_legal |= legal[index] == move;

    if (is_legal) {
        OK(btz_play(position, move));
        OK(btz_play(fresh, move));
        ++*plies;
    } else {
        char text[ROOM];
        FAILS(btz_play(position, move), BTZ_ILLEGAL_MOVE, "not a legal move");
        CHECK(btz_move_text(position, move, BTZ_NOTATION_SAN, text, ROOM, NULL) ==
              BTZ_ILLEGAL_MOVE);
    }
    CHECK(hash_of(position) == hash_of(fresh));
    btz_position_free(fresh);
}

static void wander(btz_game *game, const char *fen) {
    /* Two lists, each of which may be of this position, or of one before, after or beside it. */
    btz_move lists[2][ROOM] = {{0}};
    size_t counts[2] = {0}, nexts[2] = {0};
    btz_position *position = set_up(game, fen);
    int plies = 0, deepest = 0;
    for (int step = 0; step < STEPS; step++) {
        uint64_t action = roll() % 16, which = roll() % 2;
        btz_move any = lists[which][roll() % (counts[which] + 1)];
        if (action < 4) {
            OK(btz_legal_moves(position, lists[which], ROOM - 1, &counts[which]));
            nexts[which] = 0;
        } else if (action < 7) {
            CHECK(btz_undo(position) == (plies > 0 ? BTZ_OK : BTZ_NOTHING_TO_UNDO));
            plies -= plies > 0;
        } else if (action < 11) {
            try_move(position, lists[which][nexts[which]++ % (counts[which] + 1)], &plies);
        } else if (action < 13) {
            try_move(position, any, &plies);
        } else if (action < 15) {
            try_move(position, which ? roll() : any ^ (uint64_t)1 << roll() % 64, &plies);
        } else {
            btz_position *old = position;
            OK(btz_position_clone(old, &position));
            btz_position_free(old);
        }
        if (plies > deepest) deepest = plies;
    }
    CHECK(deepest >= 4);
    btz_position_free(position);
}

void test_legality(void) {
    wander(built_in("chess"), KIWIPETE);
    wander(built_in("minishogi"), NULL);
    wander(built_in("three-player"), NULL);
    wander(built_in("marseillais"), NULL);
    wander(from_text(JUMPERS), THREE_JUMPS);
}
