import Limits

precondition(Limit.most() == 99)
