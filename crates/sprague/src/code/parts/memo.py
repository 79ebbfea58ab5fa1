# A hash table of states. After the buckets and the first free place come the records: a value
# (-4 if not reached yet, -3 while it is worked on), the next record of the bucket, the state.
memo = []

def forget():
    while len(memo) <= BUCKETS:
        memo.append(0)
    for i in range(0, BUCKETS):
        memo[i] = 0
    memo[BUCKETS] = BUCKETS + 1

def place_of(state: list):
    bucket = 0
    for field in state:
        bucket = (bucket * 1000003 + floor_mod(field, BUCKETS)) % BUCKETS
    at = memo[bucket]
    while at > 0:
        same = 0
        if memo[at + 2] == len(state):
            while same < len(state) and memo[at + 3 + same] == state[same]:
                same += 1
            if same == len(state):
                return at
        at = memo[at + 1]
    at = memo[BUCKETS]
    record = joined([-4, memo[bucket], len(state)], state)
    while len(memo) < at + len(record):
        memo.append(0)
    for i in range(0, len(record)):
        memo[at + i] = record[i]
    memo[bucket] = at
    memo[BUCKETS] = at + len(record)
    return at
