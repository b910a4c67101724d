/* Perft, by the library and by playing every move. */
#include "check.h"

static uint64_t walk(btz_position *position, int depth) {
    btz_move moves[ROOM];
    size_t count;
    uint64_t nodes = 0, hash = hash_of(position);
    if (depth == 0) return 1;
    OK(btz_legal_moves(position, moves, ROOM, &count));
    for (size_t index = 0; index < count; index++) {
        /* A search that sorts its moves plays them in another order than the list's. */
        OK(btz_play(position, moves[depth == 2 ? count - 1 - index : index]));
        nodes += walk(position, depth - 1);
        OK(btz_undo(position));
    }
    CHECK(hash_of(position) == hash);
    return nodes;
}

static void expect(btz_game *game, const char *fen, int depth, uint64_t nodes) {
    btz_position *position = set_up(game, fen);
    CHECK(perft(position, 0) == 1);
    CHECK(perft(position, depth) == nodes);
    CHECK(walk(position, depth) == nodes);
    btz_position_free(position);
}

void test_counts(void) {
    /* These counts are other programs', from tests/data/conformance/standard-games.jsonl. */
    const char *drops = "rn1qkb2/2p1Bppr/5n1n/Pp1p1b1p/P4P2/2NP4/2PPP1PP/R2QKB1R[P] b q - 0 12";
    expect(built_in("chess"), KIWIPETE, 3, 97862);
    expect(built_in("crazyhouse"), drops, 3, 79977);
    expect(built_in("xiangqi"), NULL, 3, 79666);
    expect(built_in("shogi"), NULL, 3, 25470);
    expect(built_in("glinski"), NULL, 3, 137858);

    /* Each side has 36 first moves, and none reaches the other's. */
    expect(built_in("chu-shogi"), NULL, 2, 36 * 36);
    /* The king has three moves, and the queen stops after one, two or three jumps. */
    expect(from_text(JUMPERS), THREE_JUMPS, 1, 3 + 3);
}
