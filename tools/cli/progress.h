/* A progress bar on standard error, if that is a terminal. It leaves no trace when it ends. */
#ifndef TOOLS_CLI_PROGRESS_H
#define TOOLS_CLI_PROGRESS_H

#include <stdbool.h>

typedef struct progress_bar {
    bool shown, drawn;
    double began;
} progress_bar;

progress_bar progress_begin(bool wanted);

/* Draws `done` out of `whole`, with an estimate of the wall time that is left. */
void progress_show(progress_bar *bar, double done, double whole);

void progress_end(progress_bar *bar);

#endif
