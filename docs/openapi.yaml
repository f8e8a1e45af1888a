openapi: 3.1.0
info:
  title: sliderweb
  version: 0.3.0
  description: Reads and moves the sliders of sliderd. Later releases may add keys to any answer.
servers:
  - url: http://127.0.0.1:7531
security:
  - token: []

paths:
  /api/sliders:
    get:
      operationId: listSliders
      summary: Every slider, in name order
      responses:
        "200":
          description: The sliders
          content:
            application/json:
              schema: { type: array, items: { $ref: "#/components/schemas/Slider" } }
        "401": { $ref: "#/components/responses/NoToken" }
        "403": { $ref: "#/components/responses/Denied" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/sliders/{name}:
    parameters:
      - name: name
        in: path
        required: true
        description: A slash in it may be written as it is, or as %2F.
        schema: { type: string }
        example: volume
    get:
      operationId: describeSlider
      summary: A slider's state and definition
      responses:
        "200":
          description: The slider
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Slider" }
        "400": { $ref: "#/components/responses/Bad" }
        "401": { $ref: "#/components/responses/NoToken" }
        "403": { $ref: "#/components/responses/Denied" }
        "404": { $ref: "#/components/responses/Unknown" }
        "503": { $ref: "#/components/responses/Unavailable" }
    post:
      operationId: moveSlider
      summary: Set, move or mute a slider
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Write" }
            examples:
              fade: { value: { value: 40, over: 1s } }
              nudge: { value: { value: "5%+" } }
              toggle: { value: { muted: toggle } }
          text/plain:
            schema: { type: string, description: What may follow `set NAME` in the protocol }
            examples:
              nudge: { value: 5+ over=1s }
      responses:
        "200":
          description: The new state, which is saved
          content:
            application/json:
              schema: { $ref: "#/components/schemas/State" }
        "400": { $ref: "#/components/responses/Bad" }
        "401": { $ref: "#/components/responses/NoToken" }
        "403": { $ref: "#/components/responses/Denied" }
        "404": { $ref: "#/components/responses/Unknown" }
        "408": { $ref: "#/components/responses/Late" }
        "409": { $ref: "#/components/responses/Conflict" }
        "411": { $ref: "#/components/responses/Chunked" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/scenes/{scene}:
    parameters:
      - { name: scene, in: path, required: true, schema: { type: string }, example: evening }
    post:
      operationId: recallScene
      summary: Recall a scene
      requestBody:
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Recall" }
            examples:
              fade: { value: { over: 2s, skip-held: true } }
          text/plain:
            schema: { type: string, description: What may follow `scene-recall SCENE` in the protocol }
            examples:
              part: { value: vol* over=2s }
      responses:
        "200":
          description: What the recall did, which is saved
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Changes" }
        "400": { $ref: "#/components/responses/Bad" }
        "401": { $ref: "#/components/responses/NoToken" }
        "403": { $ref: "#/components/responses/Denied" }
        "404": { $ref: "#/components/responses/Unknown" }
        "408": { $ref: "#/components/responses/Late" }
        "409": { $ref: "#/components/responses/Conflict" }
        "411": { $ref: "#/components/responses/Chunked" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "503": { $ref: "#/components/responses/Unavailable" }

components:
  securitySchemes:
    token:
      type: http
      scheme: bearer
      description: What follows `#token=` in an address that sliderweb prints. The second address's token only reads.

  responses:
    Bad:
      description: The name or the body cannot be used
      content: &error
        application/json:
          schema: { $ref: "#/components/schemas/Error" }
    NoToken: { description: The token is missing or wrong, content: *error }
    Denied: { description: "The token may only read, or the Origin is another site", content: *error }
    Unknown: { description: There is no such slider or scene, content: *error }
    Late: { description: The body did not come in time, content: *error }
    Conflict: { description: "Someone holds the slider, or a condition did not hold", content: *error }
    Chunked: { description: The body has no Content-Length, content: *error }
    TooLarge: { description: The body is too large, content: *error }
    Unavailable: { description: "The daemon is away, cannot save, or is at a limit", content: *error }

  schemas:
    Duration: { type: string, description: "A number with ms, s, m or h; or 0", examples: [500ms] }
    Way: { type: string, enum: [up, down], description: Only if the level moves that way }
    Write:
      type: object
      description: With no value, it only mutes, unmutes or toggles.
      additionalProperties: false
      anyOf: [{ required: [value] }, { required: [muted] }]
      properties:
        value: { type: [number, string], description: "A number, or text such as 40%, 5+, max or a mark" }
        muted: { enum: [true, false, toggle] }
        over: { $ref: "#/components/schemas/Duration" }
        only: { $ref: "#/components/schemas/Way" }
        if: { type: number, description: Only if this is the value now }
        since: { type: integer, description: Only if it has not changed after this seq }
        output: { type: boolean, description: The value is the output that is wanted under a master }
        force: { type: boolean, description: End someone else's drag or hold first }
    Recall:
      type: object
      additionalProperties: false
      properties:
        over: { $ref: "#/components/schemas/Duration" }
        only: { $ref: "#/components/schemas/Way" }
        force: { type: boolean, description: End others' drags and holds first }
        skip-held: { type: boolean, description: Leave out sliders that someone holds }
    State:
      type: object
      required: [name, value, position, editing, seq]
      properties:
        name: { type: string }
        value: { type: number }
        position: { type: number, minimum: 0, maximum: 1 }
        editing: { type: boolean }
        seq: { type: integer }
        muted: { type: boolean }
        restore: { type: number, description: The level that unmuting brings back }
        target: { type: number, description: Where a fade is going }
        target-restore: { type: number }
        mark: { type: string }
        output: { type: number, description: The value as its master scales it }
        carried: { type: boolean, description: A master's drag or fade is moving the output }
        fault: { type: string, description: What is wrong with its device }
        clamped: { type: boolean, description: The value that was asked for is out of reach }
    Slider:
      allOf: [{ $ref: "#/components/schemas/State" }]
      required: [min, max, step, increment, default, scale, style, direction, tracking]
      properties:
        min: { type: number }
        max: { type: number }
        step: { type: number }
        increment: { type: [number, string] }
        default: { type: number }
        scale: { type: string }
        label: { type: string }
        unit: { type: string }
        min-label: { type: string }
        max-label: { type: string }
        style: { type: string }
        color: { type: string }
        track-color: { type: string }
        direction: { type: string }
        tracking: { type: string }
        unmute: { type: string }
        floor: { type: number }
        ceiling: { type: number }
        marks: { type: string }
        below: { type: string }
        gap: { type: number }
        master: { type: string }
        fades: { type: string }
        order: { type: number }
        given: { type: array, items: { type: string } }
        configured: { type: boolean }
        holder: { type: string }
    Changes:
      type: object
      required: [changed, skipped]
      properties:
        changed: { type: array, items: { $ref: "#/components/schemas/State" } }
        skipped:
          type: array
          items:
            type: object
            required: [name, reason]
            properties:
              name: { type: string }
              reason: { type: string, examples: [held, missing] }
    Error:
      type: object
      required: [error, message]
      properties:
        error: { type: string, description: "The protocol's code, such as busy" }
        message: { type: string }
