// Everyday operations of CImg on a colour picture, for several settings.
#include "inputs.h"

#include <CImg.h>

using Image = cimg_library::CImg<float>;

static void print(const char *name, const Image &image) {
  std::printf("%s %.9e\n", name, static_cast<double>(image.magnitude(2)));
}

int main() {
  enum { LINEAR = 3 };
  Image image(1920, 1080, 1, 3);
  cimg_forXYC(image, x, y, channel) image(x, y, 0, channel) = picture(x, y, channel);

  for (int step = 1; step <= 2; step++) {
    Image blurred = image.get_blur(1.5F * step);
    print("sharpened", (image * 2 - blurred).cut(0, 255));
    cimg_library::CImgList<float> gradient = blurred.get_gradient("xy");
    print("edges", (gradient[0].get_sqr() + gradient[1].get_sqr()).sqrt().normalize(0, 255));
    print("resized", blurred.get_resize(640 * step + 160, 360 * step + 90, 1, 3, LINEAR));
    print("rotated", image.get_rotate(10.0F * step));
  }
}
