/* Lists the moves of each of White's pieces at the start of chess, and the cells that they attack.
 *
 *     betza compile chess --emit c -o chess.h
 *     cc -std=c99 -I. examples/c/mobility.c -o mobility && ./mobility
 */
#include <stdio.h>

#include "chess.h"

enum { WHITE = 0, CAPACITY = 256 };

static void print_moves(const betza_chess_board *board, int from) {
    betza_chess_move moves[CAPACITY];
    int count = betza_chess_moves(board, from, 1, moves, CAPACITY);
    if (count <= 0) return;
    printf("%s on %s:", betza_chess_type_name(BETZA_CHESS_TYPE_OF(board->pieces[from])),
           betza_chess_cell_name(from));
    for (int index = 0; index < count; index++) printf(" %s", betza_chess_cell_name(moves[index].to));
    printf("\n");
}

int main(void) {
    uint16_t pieces[BETZA_CHESS_CELLS];
    betza_chess_board board = {pieces, NULL, 0, 0};
    betza_chess_bitboard occupied = {{0}};
    uint64_t attacked = 0;

    for (int cell = 0; cell < BETZA_CHESS_CELLS; cell++) {
        pieces[cell] = betza_chess_start(cell);
        if (pieces[cell]) occupied.words[0] |= (uint64_t)1 << cell;
    }
    for (int cell = 0; cell < BETZA_CHESS_CELLS; cell++) {
        if (!pieces[cell] || BETZA_CHESS_SIDE_OF(pieces[cell]) != WHITE) continue;
        print_moves(&board, cell);
        attacked |= betza_chess_attack_set(pieces[cell], cell, 1, occupied).words[0];
    }
    printf("attacked: %016llx\n", (unsigned long long)attacked);
    return 0;
}
