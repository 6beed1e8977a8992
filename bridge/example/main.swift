import Receipt

print(receipt(), "or", round_to_tens(1234))
