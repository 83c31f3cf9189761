// Compresses a texture with libsquish's default method, and measures what that lost.
#include "inputs.h"

#include <cstdio>
#include <squish.h>
#include <vector>

int main() {
  const int width = 1024, height = 512, format = squish::kDxt1;
  std::vector<squish::u8> texture(4 * width * height), restored(texture.size());
  std::vector<squish::u8> blocks(squish::GetStorageRequirements(width, height, format));
  fill_rgba(texture.data(), width, height);

  squish::CompressImage(texture.data(), width, height, blocks.data(), format);
  squish::DecompressImage(restored.data(), width, height, blocks.data(), format);

  long error = 0;
  for (size_t i = 0; i < texture.size(); i++)
    error += (texture[i] - restored[i]) * (texture[i] - restored[i]);
  std::printf("squared error %ld\n", error);
}
