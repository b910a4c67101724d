/* Runs the tests, up to the first that fails. */
#include <stdio.h>
#include <stdlib.h>

#include "check.h"

void check(bool holds, const char *file, int line, const char *condition) {
    if (holds) return;
    fprintf(stderr, "%s:%d: %s\nThe last message: %s\n", file, line, condition,
            btz_error_message());
    exit(EXIT_FAILURE);
}

btz_game *built_in(const char *name) {
    btz_game *game;
    OK(btz_game_built_in(name, &game));
    return game;
}

btz_game *from_text(const char *text) {
    btz_game *game;
    OK(btz_game_from_text(text, NULL, 0, &game));
    return game;
}

btz_position *set_up(btz_game *game, const char *fen) {
    btz_position *position;
    OK(btz_position_new(game, fen, &position));
    btz_game_free(game);
    return position;
}

btz_move parsed(btz_position *position, const char *text) {
    btz_move move;
    OK(btz_parse_move(position, text, &move));
    return move;
}

void play(btz_position *position, const char *line) {
    char text[32];
    for (int used; sscanf(line, "%31s%n", text, &used) == 1; line += used)
        OK(btz_play(position, parsed(position, text)));
}

bool has_fen(const btz_position *position, const char *fen) {
    char written[ROOM];
    OK(btz_fen(position, written, sizeof written, NULL));
    return strcmp(written, fen) == 0;
}

uint64_t hash_of(const btz_position *position) {
    uint64_t hash;
    OK(btz_hash(position, &hash));
    return hash;
}

uint64_t perft(btz_position *position, int depth) {
    uint64_t nodes;
    OK(btz_perft(position, depth, &nodes));
    return nodes;
}

/* By now the thread's message has been dropped. */
static void fail_at_exit(void) {
    if (btz_undo(NULL) != BTZ_BAD_ARGUMENT || !btz_error_message()) abort();
}

int main(void) {
    atexit(fail_at_exit);
    test_games();
    test_counts();
    test_moves();
    test_outcomes();
    test_errors();
    test_legality();
    test_threads();
    return EXIT_SUCCESS;
}
