#include "service/host/job_board.h"

void job_board_close(job_board *board) {
    (void)board;
}
