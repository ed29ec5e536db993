#include "physics/collision/radix.h"

#include <string.h>

enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS, WORD_BITS = 64, FEW_WORDS = 40 };

static void insertion_sort(uint64_t *words, size_t count, unsigned first_bit) {
    for (size_t i = 1; i < count; i++) {
        uint64_t word = words[i];
        size_t place = i;
        for (; place > 0 && words[place - 1] >> first_bit > word >> first_bit; place--) {
            words[place] = words[place - 1];
        }
        words[place] = word;
    }
}

static void deal_by_digit(const uint64_t *from, uint64_t *to, size_t count, unsigned shift) {
    size_t places[DIGITS] = {0};
    for (size_t i = 0; i < count; i++) {
        places[(from[i] >> shift) % DIGITS]++;
    }
    for (size_t digit = 0, total = 0; digit < DIGITS; digit++) {
        size_t tally = places[digit];
        places[digit] = total;
        total += tally;
    }
    for (size_t i = 0; i < count; i++) {
        to[places[(from[i] >> shift) % DIGITS]++] = from[i];
    }
}

void radix_sort(uint64_t *words, uint64_t *spare, size_t count, unsigned first_bit) {
    if (count <= FEW_WORDS) {
        insertion_sort(words, count, first_bit);
        return;
    }
    uint64_t varying = 0;
    for (size_t i = 1; i < count; i++) {
        varying |= words[i] ^ words[0];
    }
    uint64_t *from = words, *to = spare;
    for (unsigned shift = first_bit; shift < WORD_BITS; shift += DIGIT_BITS) {
        if ((varying >> shift) % DIGITS != 0) {
            deal_by_digit(from, to, count, shift);
            uint64_t *emptied = from;
            from = to;
            to = emptied;
        }
    }
    if (from != words) {
        memcpy(words, from, count * sizeof *words);
    }
}
