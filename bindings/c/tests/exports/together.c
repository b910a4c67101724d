/* The library's header beside generated ones, as C and as C++. They number pieces alike. */
#include <betza.h>

#include "game.h"
#include "move.h"

int main(void) {
    btz_game *game;
    btz_position *position;
    int faults = 0;
    if (btz_game_built_in("shatranj", &game) || btz_position_new(game, NULL, &position)) return 1;
    for (int cell = 0; cell < BETZA_GAME_CELLS; cell++) {
        btz_piece piece;
        if (btz_piece_at(position, cell, &piece)) return 1;
        int held = piece.side == BTZ_NONE ? 0 : BETZA_GAME_PIECE(piece.side, piece.type);
        faults += held != betza_game_start(cell);
    }
    btz_position_free(position);
    btz_game_free(game);
    return faults;
}
