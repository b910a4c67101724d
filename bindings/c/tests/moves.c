/* A move's parts and texts, and what playing it changes. */
#include "check.h"

static int cell(const btz_game *game, const char *name) {
    int found;
    OK(btz_find_cell(game, name, &found));
    return found;
}

static bool has_label(const btz_game *game, int type, const char *expected) {
    const char *label;
    OK(btz_type_label(game, type, &label));
    return strcmp(label, expected) == 0;
}

static void reads(btz_position *position, btz_move move, int notation, const char *expected) {
    char text[ROOM];
    size_t length;
    OK(btz_move_text(position, move, notation, text, sizeof text, &length));
    SAME(text, expected);
    CHECK(length == strlen(expected) && parsed(position, text) == move);
}

static void promotion(void) {
    btz_game *game = built_in("chess");
    btz_position *position;
    bool in_check;
    int turn;
    OK(btz_position_new(game, "7k/P7/8/8/8/8/8/K7 w", &position));
    btz_move move = parsed(position, "a8=R");
    CHECK(btz_move_from(move) == cell(game, "a7") && btz_move_to(move) == cell(game, "a8"));
    CHECK(has_label(game, btz_move_promotion(move), "R") && btz_move_drop(move) == BTZ_NONE);
    reads(position, move, BTZ_NOTATION_OWN, "a7-a8=R");
    reads(position, move, BTZ_NOTATION_UCI, "a7a8r");
    reads(position, move, BTZ_NOTATION_SAN, "a8=R+");

    OK(btz_in_check(position, &in_check));
    OK(btz_turn(position, &turn));
    CHECK(!in_check && turn == 0);
    OK(btz_play(position, move));
    OK(btz_in_check(position, &in_check));
    OK(btz_turn(position, &turn));
    CHECK(in_check && turn == 1 && has_fen(position, "R6k/8/8/8/8/8/8/K7 b - - 0 1"));
    btz_position_free(position);
    btz_game_free(game);
}

static void drop(void) {
    btz_game *game = built_in("crazyhouse");
    btz_position *position;
    int held;
    OK(btz_position_new(game, "4k3/8/8/8/8/8/8/4K3[NNn] w", &position));
    btz_move move = parsed(position, "N@c3");
    CHECK(btz_move_from(move) == BTZ_NONE && btz_move_to(move) == cell(game, "c3"));
    CHECK(has_label(game, btz_move_drop(move), "N") && btz_move_promotion(move) == BTZ_NONE);
    OK(btz_in_hand(position, 0, btz_move_drop(move), &held));
    CHECK(held == 2);
    play(position, "N@c3 N@c6");
    OK(btz_in_hand(position, 1, btz_move_drop(move), &held));
    CHECK(held == 0);
    btz_position_free(position);
    btz_game_free(game);
}

static void pass(void) {
    btz_position *position = set_up(from_text("[passing:chess]\npass = true"), NULL);
    btz_move move = parsed(position, "pass");
    CHECK(btz_move_from(move) == BTZ_NONE && btz_move_to(move) == BTZ_NONE);
    OK(btz_play(position, move));
    btz_position_free(position);
}

/* Three victims are more than a move's 64 bits can spell out. */
static void victims(void) {
    btz_game *game = from_text(JUMPERS);
    btz_position *position;
    int cells[3];
    size_t count;
    OK(btz_position_new(game, THREE_JUMPS, &position));
    OK(btz_move_victims(position, parsed(position, "Kh2"), NULL, 0, &count));
    CHECK(count == 0);
    btz_move move = parsed(position, "a1g7");
    FAILS(btz_move_victims(position, move, cells, 2, &count), BTZ_SHORT_BUFFER, "must be 3");
    OK(btz_move_victims(position, move, cells, 3, &count));
    CHECK(count == 3 && cells[0] == cell(game, "b2"));
    CHECK(cells[1] == cell(game, "d4") && cells[2] == cell(game, "f6"));
    OK(btz_play(position, move));
    CHECK(has_fen(position, "k7/6Q1/8/8/8/8/8/7K b - - 0 1"));
    OK(btz_undo(position));
    CHECK(has_fen(position, THREE_JUMPS));
    btz_position_free(position);
    btz_game_free(game);
}

static void clones_and_hashes(void) {
    btz_position *position = set_up(built_in("chess"), NULL), *clone;
    uint64_t start = hash_of(position);
    play(position, "Nf3");
    OK(btz_position_clone(position, &clone));
    play(position, "Nf6 Nc3");
    OK(btz_undo(clone));
    CHECK(hash_of(clone) == start && hash_of(position) != start);
    play(clone, "Nc3 Nf6 Nf3");
    CHECK(hash_of(clone) == hash_of(position));
    btz_position_free(position);
    btz_position_free(clone);
}

void test_moves(void) {
    promotion();
    drop();
    pass();
    victims();
    clones_and_hashes();
}
