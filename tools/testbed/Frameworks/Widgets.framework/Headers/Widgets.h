#import <Widgets/WGView.h>
