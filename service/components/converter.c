/* A converter turns inputs into outputs. With only one or the other it is a load or a generator. */
#include "service/components/component.h"

static bool is_dumped(const component_record *converter, const char *resource) {
    for (size_t i = 0; i < converter->dump.count; i++) {
        if (text_equal(converter->dump.items[i], resource)) {
            return true;
        }
    }
    return false;
}

static status load(loading *anchor, fitted self, error *err) {
    rate_list inputs = self.record->inputs, outputs = self.record->outputs;
    TRY(loading_add_process(anchor, self, (process_record){.normal = NO_VECTOR, .share = NAN},
                            err));
    for (size_t i = 0; i < inputs.count; i++) {
        const resource_rate *input = &inputs.items[i];
        TRY(loading_add_flow(anchor, self, input->resource, -input->rate, false, err));
    }
    for (size_t i = 0; i < outputs.count; i++) {
        const resource_rate *output = &outputs.items[i];
        TRY(loading_add_flow(anchor, self, output->resource, output->rate,
                             is_dumped(self.record, output->resource), err));
    }
    return STATUS_OK;
}

const component_type CONVERTER_TYPE = {.load = load, .works = true};
