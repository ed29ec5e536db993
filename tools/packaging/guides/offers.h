/* What a shell may offer for a flag's value or an operand, going by the name that --help gives it.
 *
 * An offer is written as a kind, and then any words to choose from:
 *   words    those alone, which may be none
 *   list     any of them, joined by commas
 *   files    those, or a path
 *   folders  the path of a folder
 *   saves    the id of a save in the data folder, or a path */
#ifndef TOOLS_PACKAGING_GUIDES_OFFERS_H
#define TOOLS_PACKAGING_GUIDES_OFFERS_H

#include "tools/cli/command.h"

void offer_for_flag(buffer *out, const flag *option);
void offer_for_operand(buffer *out, const command *chosen, size_t index);

#endif
