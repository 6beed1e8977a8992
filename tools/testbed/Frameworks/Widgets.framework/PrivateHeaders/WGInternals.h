#import <Widgets/WGView.h>

static const int WGLayerCount = 3;
