import Digits

precondition(count_digits(99) == 2)
