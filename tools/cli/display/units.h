#include "schema/base/units.h"
