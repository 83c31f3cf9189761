// SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1
// OMP_LITE_TRACE=map: a line for each transfer.
#include "core/settings.h"
#include "device/observer.h"

static struct text subject_of(const struct transfer *transfer) {
  if (transfer->purpose == MOVES_BY_ROUTINE)
    return text_of("copied by a routine");
  struct text name = name_of(transfer->origin, transfer->host);
  return transfer->purpose == MOVES_POINTER        ? text_of("for the pointer to %s", name.chars)
         : transfer->purpose == MOVES_FIRSTPRIVATE ? text_of("of %s (firstprivate)", name.chars)
                                                   : text_of("of %s", name.chars);
}

static void trace_transfer(const struct device *device, const struct transfer *transfer) {
  static const char *const directions[] = {
      [TO_DEVICE] = "to", [FROM_DEVICE] = "from", [WITHIN_DEVICE] = "within"};
  if (transfer->purpose == MOVES_ARGUMENTS || !transfer->size)
    return;
  warn("%s%s device %d: %s %s",
       transfer->origin.code ? text_of("%s: ", location_of(transfer->origin).chars).chars : "",
       directions[transfer->direction], device->number, bytes_text(transfer->size).chars,
       subject_of(transfer).chars);
}

void report_transfer(struct device *device, const struct transfer *transfer) {
  if (settings.trace_maps)
    trace_transfer(device, transfer);
  OBSERVE(device, transferred, transfer);
}
