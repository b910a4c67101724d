/* For each line of input, lists, plays and takes back every move, and prints the count.
 * The arguments are a game, a FEN and a depth. With BACKWARDS, no move is the one that the
 * library expects next, as when a search has sorted them. */
#include <betza.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROOM = 1024 };

static void check(btz_status status) {
    if (status == BTZ_OK) return;
    fprintf(stderr, "%s\n", btz_error_message());
    exit(EXIT_FAILURE);
}

static uint64_t perft(btz_position *position, int depth) {
    btz_move moves[ROOM];
    size_t count;
    uint64_t nodes = 0;
    check(btz_legal_moves(position, moves, ROOM, &count));
    for (size_t index = 0, end = count; index < end; index++) {
#ifdef BACKWARDS
        check(btz_play(position, moves[end - 1 - index]));
#else
        check(btz_play(position, moves[index]));
#endif
        nodes += depth == 1 ? 1 : perft(position, depth - 1);
        check(btz_undo(position));
    }
    return nodes;
}

int main(int argc, char **argv) {
    btz_game *game;
    btz_position *position;
    if (argc != 4) return EXIT_FAILURE;
    check(btz_game_built_in(argv[1], &game));
    check(btz_position_new(game, argv[2], &position));
    while (getchar() == '\n') {
        printf("%" PRIu64 "\n", perft(position, atoi(argv[3])));
        fflush(stdout);
    }
    btz_position_free(position);
    btz_game_free(game);
    return EXIT_SUCCESS;
}
