name: Redis
rows:
  - call: [ListLeftPush, ListRightPush, ListLeftPushAsync, ListRightPushAsync, StreamAdd, StreamAddAsync, "*subscriber.Publish", "*subscriber.PublishAsync"]
    guess: true
    names: {kind: queue, access: write}
  - call: [ListLeftPop, ListRightPop, ListLeftPopAsync, ListRightPopAsync, ListRange, ListRangeAsync, StreamRead, StreamReadAsync, StreamReadGroupAsync,
      "*subscriber.Subscribe", "*subscriber.SubscribeAsync"]
    guess: true
    names: {kind: queue}
  - call: [StringGet, StringGetAsync, StringGetLeaseAsync, HashGet, HashGetAsync, HashGetAll, HashGetAllAsync, KeyExists, KeyExistsAsync, SetMembers, SetMembersAsync]
    guess: true
    names: {kind: cache}
  - call: [StringSet, StringSetAsync, StringIncrement, StringIncrementAsync, StringDecrementAsync, HashSet, HashSetAsync, KeyDelete, KeyDeleteAsync,
      KeyExpire, KeyExpireAsync, SetAdd, SetAddAsync, SortedSetAdd, SortedSetAddAsync]
    guess: true
    names: {kind: cache, access: write}
