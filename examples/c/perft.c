/* Counts the lines of play of any game, by first moves. It plays and takes back every move.
 *
 *     cc -std=c99 -O2 examples/c/perft.c $(pkg-config --cflags --libs betza) -o perft
 *     ./perft xiangqi 4
 */
#include <betza.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PLIES = 64 };

static void check(btz_status status) {
    if (status == BTZ_OK) return;
    fprintf(stderr, "%s\n", btz_error_message());
    exit(EXIT_FAILURE);
}

/* `moves` has room for the moves of `depth` positions. Each ply's list follows the last one's. */
static uint64_t perft(btz_position *position, long depth, btz_move *moves, bool divide) {
    size_t count;
    uint64_t nodes = 0;
    check(btz_legal_moves(position, moves, BTZ_MAX_MOVES, &count));
    for (size_t index = 0; index < count; index++) {
        check(btz_play(position, moves[index]));
        uint64_t below = depth > 1 ? perft(position, depth - 1, moves + count, false) : 1;
        check(btz_undo(position));
        nodes += below;
        if (divide) {
            char text[512];
            check(btz_move_text(position, moves[index], BTZ_NOTATION_OWN, text, sizeof text, NULL));
            printf("%s: %" PRIu64 "\n", text, below);
        }
    }
    return nodes;
}

int main(int argc, char **argv) {
    char *rest = NULL;
    long depth = argc == 3 || argc == 4 ? strtol(argv[2], &rest, 10) : 0;
    if (depth < 1 || depth > MOST_PLIES || *rest) {
        fprintf(stderr, "usage: perft GAME|FILE DEPTH [FEN], for 1 to %d plies\n", MOST_PLIES);
        return EXIT_FAILURE;
    }

    btz_game *game;
    btz_position *position;
    bool is_file = strpbrk(argv[1], "./") != NULL;
    check(is_file ? btz_game_from_file(argv[1], NULL, 0, &game)
                  : btz_game_built_in(argv[1], &game));
    check(btz_position_new(game, argc == 4 ? argv[3] : NULL, &position));

    btz_move *moves = malloc((size_t)depth * BTZ_MAX_MOVES * sizeof *moves);
    if (!moves) {
        perror("perft");
        return EXIT_FAILURE;
    }
    printf("total: %" PRIu64 "\n", perft(position, depth, moves, true));

    free(moves);
    btz_position_free(position);
    btz_game_free(game);
    return EXIT_SUCCESS;
}
