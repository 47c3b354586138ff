import sys

percent = float(sys.argv[1]) if len(sys.argv) > 1 else 10
bill = float(input("Bill: "))
people = int(input("People: "))
if people < 1:
    sys.exit("Somebody has to pay.")
print(f"Each pays {bill * (1 + percent / 100) / people:.2f}")
