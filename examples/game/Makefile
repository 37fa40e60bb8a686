# Converts art/ and compiles it with the game. Set CC and CFLAGS for your SDK.
N64OPT ?= n64opt

ART := $(wildcard art/*.glb art/*.gltf art/*.fbx art/*.obj)
ASSETS := $(patsubst art/%,build/assets/%,$(basename $(ART)))

build/libgame.a: build/draw.o $(ASSETS:=.o)
	$(AR) rcs $@ $^

build/draw.o: src/draw.c $(ASSETS:=.h)
	$(CC) $(CFLAGS) -Ibuild/assets -c $< -o $@

# One process for each asset. The stamp records that it has run, and the depfile what it read.
$(foreach file,$(ART),$(eval build/assets/$(basename $(notdir $(file))).stamp: $(file)))
$(ASSETS:=.stamp):
	$(N64OPT) build $(filter art/$(basename $(@F)).%,$(ART)) -o $(@D) --stamp $@ --depfile $(@:.stamp=.d)

# Outputs that have not changed keep their times, so they are not compiled again.
$(ASSETS:=.c): %.c: %.stamp ;
$(ASSETS:=.h): %.h: %.stamp ;

-include $(ASSETS:=.d)
