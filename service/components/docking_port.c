/* A port does nothing alone. What two of them do is in service/vessel/ports.c. */
#include "service/components/component.h"

const component_type DOCKING_PORT_TYPE = {0};
