/* Bad arguments give a code and a message, and leave the position alone. */
#include <limits.h>

#include "check.h"

#define REFUSED(call, words) FAILS(call, BTZ_BAD_ARGUMENT, words)
#define IS_NULL(call, name) REFUSED(call, "`" name "` is NULL")

static btz_game *game, *made;
static btz_position *position, *other;
static btz_move move, moves[ROOM];
static btz_piece piece;
static btz_outcome outcome;
static const char *name;
static char text[ROOM];
static size_t size;
static uint64_t big;
static int number;
static bool flag;

static void null_objects(void) {
    IS_NULL(btz_game_name(NULL, &name), "game");
    IS_NULL(btz_cell_count(NULL, &number), "game");
    IS_NULL(btz_side_count(NULL, &number), "game");
    IS_NULL(btz_type_count(NULL, &number), "game");
    IS_NULL(btz_cell_name(NULL, 0, &name), "game");
    IS_NULL(btz_side_name(NULL, 0, &name), "game");
    IS_NULL(btz_type_name(NULL, 0, &name), "game");
    IS_NULL(btz_type_label(NULL, 0, &name), "game");
    IS_NULL(btz_find_cell(NULL, "a1", &number), "game");
    IS_NULL(btz_position_new(NULL, NULL, &other), "game");
    IS_NULL(btz_position_clone(NULL, &other), "position");
    IS_NULL(btz_fen(NULL, text, ROOM, &size), "position");
    IS_NULL(btz_turn(NULL, &number), "position");
    IS_NULL(btz_piece_at(NULL, 0, &piece), "position");
    IS_NULL(btz_in_hand(NULL, 0, 0, &number), "position");
    IS_NULL(btz_hash(NULL, &big), "position");
    IS_NULL(btz_in_check(NULL, &flag), "position");
    IS_NULL(btz_legal_moves(NULL, moves, ROOM, &size), "position");
    IS_NULL(btz_play(NULL, move), "position");
    IS_NULL(btz_undo(NULL), "position");
    IS_NULL(btz_perft(NULL, 1, &big), "position");
    IS_NULL(btz_move_victims(NULL, move, &number, 1, &size), "position");
    IS_NULL(btz_move_text(NULL, move, BTZ_NOTATION_SAN, text, ROOM, &size), "position");
    IS_NULL(btz_parse_move(NULL, "a3", &move), "position");
    IS_NULL(btz_judge(NULL, &outcome), "position");
    btz_game_free(NULL);
    btz_position_free(NULL);
}

static void null_results(void) {
    IS_NULL(btz_game_built_in("chess", NULL), "game");
    IS_NULL(btz_game_name(game, NULL), "name");
    IS_NULL(btz_cell_count(game, NULL), "count");
    IS_NULL(btz_find_cell(game, "a1", NULL), "cell");
    IS_NULL(btz_position_new(game, NULL, NULL), "position");
    IS_NULL(btz_position_clone(position, NULL), "clone");
    IS_NULL(btz_fen(position, NULL, ROOM, &size), "buffer");
    IS_NULL(btz_piece_at(position, 0, NULL), "piece");
    IS_NULL(btz_hash(position, NULL), "hash");
    IS_NULL(btz_legal_moves(position, NULL, ROOM, &size), "buffer");
    IS_NULL(btz_legal_moves(position, moves, ROOM, NULL), "count");
    IS_NULL(btz_perft(position, 1, NULL), "nodes");
    IS_NULL(btz_parse_move(position, "a3", NULL), "move");
    IS_NULL(btz_judge(position, NULL), "outcome");
}

static void strings(void) {
    IS_NULL(btz_game_built_in(NULL, &made), "name");
    IS_NULL(btz_game_from_file(NULL, NULL, 0, &made), "path");
    IS_NULL(btz_game_from_text(NULL, NULL, 0, &made), "text");
    IS_NULL(btz_game_from_tables(NULL, 8, &made), "bytes");
    IS_NULL(btz_find_cell(game, NULL, &number), "name");
    IS_NULL(btz_parse_move(position, NULL, &move), "text");
    REFUSED(btz_game_built_in("\xff", &made), "`name` is not UTF-8");
    REFUSED(btz_game_from_file("\xff", NULL, 0, &made), "`path` is not UTF-8");
    REFUSED(btz_game_from_text("", "\xff", 0, &made), "`variant` is not UTF-8");
    REFUSED(btz_position_new(game, "\xc3", &other), "`fen` is not UTF-8");
    REFUSED(btz_parse_move(position, "a\xff", &move), "`text` is not UTF-8");
    REFUSED(btz_find_cell(game, "i9", &number), "`i9`");

    other = position;
    FAILS(btz_position_new(game, "8/8/X7 w", &other), BTZ_BAD_FEN, "error[bad-fen]");
    CHECK(other == NULL);
    FAILS(btz_parse_move(position, "resigns", &move), BTZ_NOT_A_MOVE, "error[not-a-move]");
    FAILS(btz_parse_move(position, "", &move), BTZ_NOT_A_MOVE, "error[not-a-move]");
    FAILS(btz_parse_move(position, "a3 a9", &move), BTZ_NOT_A_MOVE, "`a3 a9`");
    FAILS(btz_parse_move(position, "a2-a5", &move), BTZ_ILLEGAL_MOVE, "the nearest legal move");
    other = set_up(built_in("chess"), "4k3/8/8/8/8/8/4K3/R6R w");
    FAILS(btz_parse_move(other, "Rd1", &move), BTZ_AMBIGUOUS_MOVE, "this could be");
    btz_position_free(other);
}

static void numbers(void) {
    REFUSED(btz_game_from_text("", NULL, 2, &made), "unknown flag");
    REFUSED(btz_cell_name(game, 64, &name), "no cell 64");
    REFUSED(btz_side_name(game, 2, &name), "no side 2");
    REFUSED(btz_type_name(game, 6, &name), "no type 6");
    REFUSED(btz_type_label(game, BTZ_NONE, &name), "no type -1");
    REFUSED(btz_piece_at(position, 1 << 16, &piece), "no cell 65536");
    REFUSED(btz_piece_at(position, INT_MIN, &piece), "no cell");
    REFUSED(btz_in_hand(position, 256, 0, &number), "no side 256");
    REFUSED(btz_in_hand(position, 0, INT_MAX, &number), "no type");
    REFUSED(btz_move_text(position, move, 3, text, ROOM, &size), "no notation 3");
    REFUSED(btz_legal_moves(position, moves, SIZE_MAX, &size), "`capacity`");
    REFUSED(btz_perft(position, -1, &big), "negative");
    FAILS(btz_perft(position, INT_MAX, &big), BTZ_PAST_LIMIT, "64 plies");
    FAILS(btz_undo(position), BTZ_NOTHING_TO_UNDO, "no move");
}

static void short_buffers(void) {
    FAILS(btz_legal_moves(position, NULL, 0, &size), BTZ_SHORT_BUFFER, "must be 48");
    FAILS(btz_legal_moves(position, moves, 47, &size), BTZ_SHORT_BUFFER, "must be 48");
    CHECK(size == 48 && moves[0] == 0 && moves[47] == 0);
    OK(btz_legal_moves(position, moves, 48, &size));
    CHECK(moves[47] != 0 && moves[48] == 0);

    memset(text, '#', ROOM);
    FAILS(btz_fen(position, text, strlen(KIWIPETE), &size), BTZ_SHORT_BUFFER, "`capacity`");
    CHECK(size == strlen(KIWIPETE) && text[0] == '\0' && text[size] == '#');
    OK(btz_fen(position, text, size + 1, NULL));
    CHECK(strcmp(text, KIWIPETE) == 0 && text[size + 1] == '#');
    FAILS(btz_move_text(position, move, BTZ_NOTATION_UCI, text, 4, NULL), BTZ_SHORT_BUFFER, "be 5");
}

/* The queen may take any of the pawns, one after another, in more ways than the limit allows. */
static void too_many_moves(void) {
    const char *fen = "k7/pppppppp/pppppppp/pppppppp/pppQpppp/pppppppp/pppppppp/7K w";
    other = set_up(from_text("game g extends chess\npiece Q = (ca)9K"), fen);
    FAILS(btz_legal_moves(other, moves, ROOM, &size), BTZ_PAST_LIMIT, "the limit");
    CHECK(btz_perft(other, 1, &big) == BTZ_PAST_LIMIT);
    btz_position_free(other);
}

void test_errors(void) {
    game = built_in("chess");
    OK(btz_position_new(game, KIWIPETE, &position));
    move = parsed(position, "O-O");
    null_objects();
    null_results();
    strings();
    numbers();
    short_buffers();
    too_many_moves();
    CHECK(has_fen(position, KIWIPETE) && perft(position, 2) == 2039);
    btz_position_free(position);
    btz_game_free(game);
}
