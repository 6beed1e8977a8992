#pragma once

#define TAX_PERCENT 20
