# What the corpus readers need to know about English. None of it is read when a pipeline runs.

# The teacher: its encoder, how many layers it keeps, what it learns from (and how many times), and what it labels (and
# at what stride of turns).
encoder: sentence-transformers/all-MiniLM-L6-v2
layers: 6
lessons: {ewt: 2, eslspok: 2, childes: 0.4, massive: 0.7, ami-repairs: 3}
pupils: {ami: 1, icsi: 1, sgd: 4, massive: 1, disfl-qa: 1, ewt: 1, atis: 1, childes: 2, star: 1}

fillers: uh um uhm erm er eh ah uhh umm

# Lemmas with a basic semantic category of their own, by word class.
verbs:
  select: select choose pick prefer decide book reserve opt
  suggest: suggest propose recommend offer advise invite
  meet: meet join gather visit attend convene
  utter: say tell talk speak ask call mention discuss answer
  is: be become seem remain
  have: have own get keep possess
  move: go come move travel fly drive arrive leave return walk
prepositions:
  here: at in on near inside within around by during
  source: from since out off
  destination: to into onto toward towards until till til through
words:
  question: what when where who whom whose which why how
  "no": no not n't nt never nope nah uh-uh huh-uh neither nor none nothing
  "yes": yes yeah yep yup yea ok okay alright mm-hmm uh-huh mhm
  animate: >-
    i me my mine myself you your yours yourself he him his himself she her hers herself we us our ours ourselves
    they them their theirs themselves someone somebody anyone anybody everyone everybody nobody
  location: here there somewhere anywhere everywhere nowhere home abroad upstairs downstairs nearby
  time: >-
    now today tomorrow tonight yesterday later earlier soon ago early late o'clock a.m. p.m. am pm noon midnight
    morning afternoon evening night weekend day week month year hour minute monday tuesday wednesday thursday
    friday saturday sunday january february march april may june july august september october november december
additives: please then also too just only even so well anyway however maybe perhaps still
instrument: with via using
recipient: to for
time-from: from since after starting
time-to: to until till til by before through

# What a speaker says between a slip and its correction.
cues: [
  "no", "no", "no", "no", "no", "no", sorry, sorry, sorry, i mean, i mean, i meant, no wait, wait no, wait, no sorry, sorry i mean, or rather,
  no i mean, actually, actually no, no actually, make that, no make that, scratch that, oops, oh no, no no, sorry no,
  correction, excuse me, i'm sorry, wait no i meant, sorry i meant, no make it, actually make that, or no, oh sorry,
  hang on, oh wait, strike that,
]
"rare cues": [
  or, rather, oh, instead, tell me, nope, err, ugh, ahh, well, better yet, or better, i guess, not that, let me rephrase,
  i want to know, to say, to ask, make it, my bad, whoops, hmm, more specifically, specifically, forget that, just,
  hold on, never mind, nevermind, change that to, i should say, should i say, that is, shoot, darn, i need to know, like,
]
cue commas: no sorry wait oops actually
said fillers: uh uh uh um um erm
markers: [you know, you know, i mean, well, like, actually]

# Synthesis: the fluent corpora with the most sentences taken from each, and how often each rewriting is used.
fluent: {teacher-labelled-sgd: 12000, teacher-labelled-massive: 12000, teacher-labelled-ewt: 13000, teacher-labelled-disfl-qa: 5200, teacher-labelled-star: 3000, teacher-labelled-atis: 1500}
synthesis:
  {substitute: 36, repeat: 16, stumble: 9, swap: 4, hesitate: 8, coordinate: 17, spell: 6, emphasise: 4}
again: 0.07
digits: zero oh one two three four five six seven eight nine ten twenty thirty forty fifty
emphatic: >-
  very really much many far long big more never no yes yeah okay right please bye blah ha tiny little super way slowly
  quick hurry
links: [and, and, ", and", or, or, ", or", ", and then", ", and also", ", but not", ","]
contrasts: [
  ", not", ", not", ", and not", ", but not", or, and, and, rather than, instead of, ", never", ", or maybe", and then,
  as well as, ", then", ", or even", ", or else", before, to, ", if not",
]
alternatives:
  - monday tuesday wednesday thursday friday saturday sunday
  - january february march april june july august september october november december
  - today tomorrow tonight yesterday
  - morning afternoon evening night
  - one two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty fifty
  - 1 2 3 4 5 6 7 8 9 10 11 12 15 20 25 30 45 50 100
  - first second third fourth fifth sixth seventh eighth ninth tenth last next
  - red green blue yellow black white brown grey orange pink purple
  - small large big medium little
  - left right north south east west top bottom front
  - minutes hours days weeks months years
  - before after
  - him her them us

# Patterns of task talk, written by a model. (a|b) is a choice, and {name} one of the phrases.
phrases:
  who: she|he|they|we|i|my (boss|sister|neighbour)|the (team|driver|client)
  noun: report|car|door|key|invoice|room|file|ticket|order|parcel|card|phone|table|plan|address|price|meeting|bill|flight|account|booking|printer|password|engine|sound
  thing: (the|the|my|your|that|our) {noun}
  day: monday|tuesday|wednesday|thursday|friday|saturday|sunday
  time: noon|nine|ten|eleven|two|three|four|five thirty|8 am|6 pm|half past (two|six)|(seven|one) o'clock
  date: "{day}|{day} (morning|afternoon|evening)|next (week|month|{day})|tomorrow|the (first|third|sixth|twelfth|twentieth) (of (may|april|june)|)"
  when: on {day}|at {time}|on {day} at {time}|tomorrow|next week|on {day} (morning|afternoon|evening)|after lunch|later today
  do: (cancel|send|book|change|confirm|move|delete|print|renew|check|update|close) (it|that|{thing}|{thing})|go ahead|call you back|continue
  proposal: >-
    (shall i|should i|do you want me to|would you like me to|can i|may i|shall we|do you want to|would you like to) {do}?|(how about|what about) {date}( at {time}|)?|(does|would) {date} (work|suit you|work for you|be okay)?|(is|was) (that|this|{thing}|{date}) (okay|right|correct|all right|convenient)?|(can|could) (we|you) (meet|come|make it) {when}?|are you (free|available|there|sure|ready) ({when}|)?|(do you have|did you get|have you seen) {thing}?
  telling: >-
    ({thing}|it|that|the payment|delivery|your subscription) (is|was|will be|has been|should be) (ready|sent|delayed|included|charged|due|available|updated) ({when}|and|so|but|for|with|in|.)|(we|i) (will|have to|are going to|can) {do} (and|so|and then|because|{when}|.)|(the|your) (fee|total|balance|contract|policy) (covers|includes|comes to|runs until|starts) (twenty dollars|everything|june|calls to|the) (and|)|(first|next|then) you (need to|have to) {do} (and|)
  opinion: >-
    (and|but|so|well|||) (i think|i guess|it seems|i feel like||) (it's|that's|they're|it was|{thing} is) (really|too|pretty|just|kind of|) (hard|expensive|important|good|sad|a problem|a shame|better|strange|different) (these days|for them|now||)
exchanges:
  - act: accept
    share: 8
    after: ["{opinion}", "{opinion}", "{telling}", ""]
    say:
      - (oh|well|yeah,|||) (that's (true|right|for sure|very true|a good point) (too||)|i agree (with (you|that)|)|i know|exactly|absolutely|definitely|you're right|i think so (too|)|me too|true|i guess so|probably|no doubt|(it|that) (sure|really|certainly|probably|) (is|does|was|did)|(they|we|i) (really|sure|) (do|did)|i think you're right)
      - (oh|well|yeah,|||) ((it|that|he|she) (really|sure|certainly||) (is|was|does)|(they|you) (really|sure|certainly||) (are|do|were|can)|i know (it|what you mean||)|(same|same thing) here|so do i|i (feel|think) the same (way|)|that's (it|the truth|my feeling too)|i (would|have to|tend to|completely) agree (with (you|that|you there) (on that|)|)|i (suppose|believe|imagine) so|i bet|no question|you bet|isn't that the truth)
  - act: backchannel
    share: 6
    after: ["{opinion}", "{telling}", ""]
    say:
      - (oh|oh|||) (really|is that right|wow|huh|i see|yeah|uh-huh|okay|no kidding)
      - (oh,|) (really|really|is that (right|so)|(is|was|does|did) (it|he|she|that) (really||)|(do|did|have|are) (you|they) (really||)|you (do|did|are|have|don't|didn't))?
  - act: query
    share: 5
    after: ["{opinion}", "{telling}", "", ""]
    say:
      - (so|and|but|well|now|||) (do you|did you|does he|does she|do they|did they|would you|can you|don't you) (ever|still|really|usually||) (think|have|like|know|find|use|need|see|go to|work with) ({thing}|it|that|any|much) (a lot|there|at all|{when}|or not|) (or|and|because||) (is it (new|hard|far)|do you (rent|walk)|||)?
      - (so|and|but|well|||) (is|was|isn't) (it|that|this|{thing}|there) (a|the|your|like a) {noun} (or (a|the) {noun}|that you (use|have|like)|for {thing}|)?
      - (so|and|but|well|||) (have you|has he|have they|are you|were you) (ever|still||) (been|seen|tried|had|using|in) {thing} (before|lately|yet|)?
      - (it's|that's|{thing} is) (hard|new|different|far) (isn't it|right|huh|is it)?
      - (so|and|well|||) (how|what) about (you|yourself|your (family|kids|town|job|{noun})|where you (live|work)|the other (one|{noun}s))?
      - (so|so|and|oh|well|now||) (you|you guys|you all) ((live|work|grew up|went to school) (in|near|out in) (town|the city|the country|{thing})|(don't|didn't|never|still|just|actually) (have|use|get|see|like) (any|one|it|{thing})|(have|got|had|bought|said you had) (a|two|your own) {noun}|mean {thing}) (then|huh|right|or|||)?
      - (so|and|but|well|||) (isn't|wasn't|doesn't|didn't|aren't|don't|haven't) (that|it|he|she|they|you) (kind of|just|ever|really||) (hard|expensive|the same|work|help|have {thing}|get {thing}) (though|for you|there||)?
      - (so|and|well|now|||) (what (kind|sort|type) of|how (many|much|old a|big a)|which) {noun} (do you|did you|does he|do they) (have|use|like|get|need) (there|now||)?
      - "{opinion} (isn't it|wasn't it|aren't they|don't you think|doesn't it|or what)?"
  - act: accept
    share: 16
    after: ["{proposal}"]
    say:
      - (yes|yeah|yep|yup|sure|okay|ok|uh-huh|mm-hmm|alright|right|fine|absolutely|definitely|of course|correct|certainly)
      - (yes,|yeah,|sure,|okay,|) (please|please do|go ahead|do it|that works|that's (fine|great|right|perfect)|sounds (good|great)|that suits me|why not|fine with me|no problem|{date} (works|is fine|suits me|is good) (for me|))
  - act: reject
    share: 16
    after: ["{proposal}"]
    say:
      - (no|nope|nah|uh-uh|huh-uh|mm-mm|no way|not really|never|no thanks|not yet|absolutely not|i don't think so|i'd rather not|please don't|not at all)
      - (no,|no,|sorry,|unfortunately|i'm afraid|) (that's (too (late|early|soon|expensive|far)|not (possible|good|right)|wrong)|that (doesn't|won't) (work|suit me)|i (can't|cannot) (make it|come|do that)|i'm (busy|away|out of town|not available)) (for us|{when}|then||)
      - (no,|) {date} (is (bad|impossible|no good|too (late|early))|doesn't work|won't work|doesn't suit me) (for me|)
      - "{when} i'm (unfortunately|) (busy|away|not in|on holiday)"
  - act: backchannel
    share: 16
    after: ["{telling}"]
    say:
      - (mm-hmm|uh-huh|mhm|yeah|okay|right|i see|got it|alright|mm|hmm|oh|yep|sure|gotcha|understood|makes sense|go on)
      - (mm-hmm|uh-huh|oh|ah|okay|right|yeah) (yeah|okay|right|i see|mm-hmm|sure|alright) (i see|understood|||)
  - act: suggest
    share: 12
    after: ["", "{telling}", "when would you like to come?", "{proposal}"]
    say:
      - (let's|let us|we could|we should|maybe we (can|could)|i suggest we|i propose we) (meet up|meet again|talk|get together|do it|start|try again|have lunch) {when}
      - (can we|could we|shall we|why don't we) (meet|talk|get together|do it|start) {when} (at the (office|station|hotel)|in my room||)?
      - (how about|what about) {date}( at {time}|)?
      - (i suggest|i propose|i'd suggest) {date}
  - act: suggest
    share: 5
    after: ["{telling}"]
    say:
      - (no,|okay,|sorry,|||) (stop|wait|hold on|hang on|stop talking|slow down|go back|one moment|just a second|wait a minute|skip that|hold it|pause|cancel that) (please|a second||)
  - act: request-suggest
    share: 7
    after: ["", "{telling}"]
    say:
      - (when|when|what time|which day|where) (would|does|will) (that|this|{thing}|it really|it usually|it best|) (suit (you|them)|work for you|be (good|convenient) for you) (best|)?
      - (when|where|what time) (shall|should|could|can) we (meet|talk|start)?
      - (when|where|what time) (would|does|will) it (work|fit|be (best|easiest|convenient)) for you?
      - (what do you (suggest|propose|recommend)|when are you (free|available)|do you have (a|any) (suggestion|preference|ideas))?
  - act: request-comment
    share: 3
    after: ["", "{telling}"]
    say:
      - (what do you think|how does that sound|is that okay (with|for) you|(does|would) (that|{date}) (suit you|work for you)|do you agree)?
  - act: query
    share: 8
    after: ["", "{telling}", "{proposal}"]
    say:
      - (but|wait,|sorry,|and|||) (what|where|how much|when) (is|was) {thing}?
      - (sorry|pardon|what|why|how come|what was that|what do you mean|can you (repeat|explain) that|how long does (it|that) take)?
  - act: state
    share: 10
    after: ["", "{telling}", "{telling}"]
    say:
      - (right|yeah|okay|yes|sure|) (but|but|actually|except|) (i|we) (already (paid|called|moved|cancelled)|(lost|changed|never got|sold|need|sent) {thing}|live abroad|don't have {thing})
      - "{thing} (is|was) (broken|missing|late|wrong|here|at home)"
  - act: misc
    share: 3
    after: ["", "{telling}"]
    say: [(hello|hi|good (morning|evening)|goodbye|bye|thanks|thank you|thank you very much|see you (then|soon))]
