# One member of an open-ended set, such as the needs or the emotions.

string name
float64 value  # 0 to 1
