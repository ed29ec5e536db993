#include "schema/base/terminal.h"
