import Badge

precondition(BDGCounter.shown(1000) == Limit.most())
