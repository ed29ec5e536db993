/* The most memory that a stretch of this process's work takes, as the kernel counts it. */
#ifndef TOOLS_BENCH_SAVES_FOOTPRINT_H
#define TOOLS_BENCH_SAVES_FOOTPRINT_H

/* Gives back what is free, forgets the peak so far, and returns the bytes that are resident. */
double footprint_begin(void);

/* Returns the most bytes that have been resident since. Both give NaN if the kernel will not say.
 */
double footprint_peak(void);

#endif
