// Members follow their structure's entry in address order, and pointer members are attached.
// { dg-do run }

#include "recorder.h"

struct mesh {
  char name[24];
  int count;
  double weights[6];
  float *nodes;
};

static void members(void) {
  struct mesh mesh = {0};
#pragma omp target map(from : mesh.weights [2:3]) map(to : mesh.count)
  mesh.weights[2] = mesh.count;
  int header = find_entry(&mesh, 2, STRUCT);
  CHECK(header >= 0 && find_entry(&mesh.count, 4, TO) == header + 1);
  CHECK(find_entry(&mesh.weights[2], 24, FROM) == header + 2);
  CHECK(!has_entry(&mesh, sizeof mesh, IMPLICIT | TOFROM));
}

// The size of an attachment is its bias: how far into the array the section starts.
static void attachments(float *nodes) {
  struct mesh mesh = {.nodes = nodes};
#pragma omp target map(to : mesh) map(tofrom : mesh.nodes [3:4])
  mesh.nodes[3] = (float)mesh.count;
  int attachment = find_entry(&mesh.nodes, 12, ATTACH);
  CHECK(has_entry(&mesh, sizeof mesh, TO) && find_entry(&mesh, sizeof mesh, TO) < attachment);
  CHECK(has_entry(nodes + 3, 16, TOFROM) && find_entry(nodes + 3, 16, TOFROM) < attachment);

#if __GNUC__ >= 12
  struct mesh *indirect = &mesh;
#pragma omp target enter data map(to : indirect->nodes[:5])
  CHECK(has_entry(nodes, 20, TO) && has_entry(&mesh.nodes, 0, ATTACH));
#pragma omp target exit data map(from : indirect->nodes[:5])
  CHECK(has_entry(nodes, 20, FROM) && has_entry(&mesh.nodes, 0, DETACH));
#endif
}

int main(void) {
  float nodes[8] = {0};
  members();
  attachments(nodes);
}
