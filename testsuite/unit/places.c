// Explicit place lists, and the binding policies, on a machine with 16 CPUs.
#include "unit.h"

typedef bool parser(const char **, const struct cpus *, struct places *);

static bool reads_as(parser *parse, const char *text, const char *expected) {
  struct places places = {0};
  struct cpus allowed = first_cpus(16);
  return parse(&text, &allowed, &places) == (*expected != '\0') && places_are(places, expected);
}

// `expected` has a letter for each member's place, and then for the length of its partition.
static bool binds_as(enum proc_bind policy, struct placement primary, const char *places,
                     const char *lengths) {
  for (unsigned i = 0, size = strlen(places); i < size; i++) {
    struct placement got = place_member(primary, policy, i, size);
    if (got.place != places[i] - '0' + 0U || got.count != lengths[i] - '0' + 0U ||
        got.place - got.first >= got.count)
      return false;
  }
  return true;
}

static void uneven_places(void) {
  const char *text = "{0},{2:2},{4},{8:4}";
  struct cpus allowed = first_cpus(16);
  CHECK(places_parse(&text, &allowed, &settings.places));
  places_measure(&settings.places);
  CHECK(binds_as(BIND_TRUE, (struct placement){0, 0, 4}, "0123", "4444"));
  CHECK(binds_as(BIND_TRUE, (struct placement){0, 0, 4}, "01123", "44444"));
  CHECK(binds_as(BIND_TRUE, (struct placement){0, 0, 4}, "01123333", "44444444"));
  CHECK(binds_as(BIND_TRUE, (struct placement){2, 0, 4}, "2333011", "4444444"));
  CHECK(binds_as(BIND_CLOSE, (struct placement){0, 0, 4}, "011233", "444444"));
  CHECK(binds_as(BIND_SPREAD, (struct placement){2, 1, 3}, "23311", "11111"));
  // No place may have two more than another under `close`, and nine threads do not fit.
  CHECK(binds_as(BIND_CLOSE, (struct placement){0, 0, 4}, "00112233", "44444444"));
  CHECK(binds_as(BIND_TRUE, (struct placement){0, 0, 4}, "000112233", "444444444"));
  free(settings.places.sets);
  free(settings.places.widths);
}

int main(void) {
  CHECK(reads_as(places_parse, "{0,1},{2,3}", "{0:2},{2:2}"));
  CHECK(reads_as(places_parse, " { 0 : 2 } : 3 : 4 ,\r", "{0:2},{4:2},{8:2}"));
  CHECK(reads_as(places_parse, "{7}:3:-2", "{7},{5},{3}"));
  CHECK(reads_as(places_parse, "{!2,0:4},{8:3:2}", "{0:2,3},{8,10,12}"));
  CHECK(reads_as(places_parse, "0:4,!1", "{0},{2},{3}"));
  CHECK(reads_as(places_parse, "{14:4},{16}", "{14:2}"));
  const char *bad[] = {"{",  "{}",     "{16}",       "{0}:0",    "{1}:3:-1",
                       "0;", "{8192}", "{0}:8193:0", "cores(0)", "{0}:8192:0,1"};
  for (size_t i = 0; i < COUNT_OF(bad); i++)
    CHECK(reads_as(places_parse, bad[i], ""));
  CHECK(reads_as(places_parse_cpu_list, "0 3, 1-2 4-10:3", "{0},{3},{1},{2},{4},{7},{10}"));
  CHECK(reads_as(places_parse_cpu_list, "3-1", ""));

  CHECK(binds_as(BIND_PRIMARY, (struct placement){2, 0, 8}, "222", "888"));
  CHECK(binds_as(BIND_CLOSE, (struct placement){6, 0, 8}, "6701", "8888"));
  CHECK(binds_as(BIND_CLOSE, (struct placement){5, 4, 3}, "5556644", "3333333"));
  CHECK(binds_as(BIND_SPREAD, (struct placement){0, 0, 8}, "036", "332"));
  CHECK(binds_as(BIND_SPREAD, (struct placement){3, 0, 8}, "3460", "2222"));
  CHECK(binds_as(BIND_SPREAD, (struct placement){1, 0, 2}, "11100", "11111"));
  uneven_places();
}
