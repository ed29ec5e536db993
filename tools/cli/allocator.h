/* Keeps the C library's allocator from hoarding in a service. Requests pass from thread to thread,
 * and it would keep each thread's peak for good. */
#ifndef TOOLS_CLI_ALLOCATOR_H
#define TOOLS_CLI_ALLOCATOR_H

/* Starts the program again with smaller caches for each thread, which only the environment can ask
 * for. Call it before anything is read. It returns if they are set already, or if it cannot. */
void allocator_restart_lean(char **arguments);

/* Has large blocks given back as they are freed. */
void allocator_shed_large_blocks(void);

/* Gives back what is free. */
void allocator_trim(void);

#endif
